#pragma once

#include <string>

#include "lib/game/draw/diagram.hpp"

namespace hexarena {

/// The board as lines of ASCII, each ending in a line break and none empty: `X` for Black, `O` for
/// White, the last move in parentheses and the winning chain in brackets. With `colour`, Black and
/// its edges are red, White and its edges blue.
std::string to_terminal(const Diagram& diagram, bool colour = false);

} // namespace hexarena
