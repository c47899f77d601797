#pragma once

#include <CLI/CLI.hpp>

#include "lib/archive/chosen_game.hpp"

namespace hexarena {

/// Adds the source options, `--game` and `--move`. `choice` must outlive the parsing.
void add_position_options(CLI::App& command, PositionChoice& choice);

} // namespace hexarena
