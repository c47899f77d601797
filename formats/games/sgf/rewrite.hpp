#pragma once

#include <string>

#include "formats/games/parsed_game.hpp"
#include "lib/game/rules/side.hpp"

namespace hexarena {

/// Rewrites the tree of any producer as standard Hex SGF in UTF-8, with its swaps in `form`.
///
/// Every node, variation and property is kept, but a resignation or forfeit that ends the main line
/// moves into `RE`. Names, event, round and date are those of `game.record`. Where a swap changes
/// form, all that follows it is reflected and changes colour, markup and clocks included, and `RE`
/// still names the same player. Rectangles become lists of cells. `game` must have a tree. Throws
/// `Error` if the new text would be read as a different game.
std::string rewrite_sgf(const ParsedGame& game, SwapForm form);

} // namespace hexarena
