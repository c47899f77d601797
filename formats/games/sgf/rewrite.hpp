#pragma once

#include "formats/games/parsed_game.hpp"
#include "formats/sgf/tree.hpp"
#include "lib/hex/side.hpp"

namespace hexarena {

/// A tree of any producer as standard Hex SGF in UTF-8, with its swaps in `form`.
///
/// Every node, variation and property stays. Where a swap changes form, all that follows it is
/// reflected and changes colour, markup and clocks included, and `RE` goes on naming the same
/// person. Rectangles become lists of cells. `game` must have a tree.
/// Throws `Error` for a game that standard SGF would turn into another.
std::string rewrite_sgf(const ParsedGame& game, SwapForm form);

} // namespace hexarena
