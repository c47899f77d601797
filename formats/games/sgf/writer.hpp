#pragma once

#include <string>
#include <string_view>

#include "formats/games/parsed_game.hpp"
#include "formats/sgf/tree.hpp"
#include "lib/game/record/game_record.hpp"
#include "lib/game/rules/side.hpp"

namespace hexarena {

/// The record as FF[4], with every one of its fields. Node `n` holds move `n`, counted from 1.
/// Only `RE` records a resignation, since PlayHex cannot open a file that has one as a move.
SgfTree to_sgf_tree(const GameRecord& record, SwapForm form = SwapForm::pieces);

/// The text of the tree that `to_sgf_tree` returns.
std::string to_sgf(const GameRecord& record, SwapForm form = SwapForm::pieces);

/// Adds `RE` to the root, and our property for a reason that it cannot hold. `current_form` is that
/// of the game's swap, or `pieces` if there is none.
void add_sgf_result(SgfTree& tree, const Result& result, SwapForm current_form);

/// The raw value of `AP` in the records that we write.
std::string sgf_application();

/// The word for a swap in `B` and `W`.
constexpr std::string_view sgf_swap_word(SwapForm form) {
    return form == SwapForm::sides ? "swap-sides" : "swap-pieces";
}

/// Rewrites the tree of any producer as standard Hex SGF in UTF-8, with its swaps in `form`.
///
/// Every node, variation and property is kept, but a resignation or forfeit that ends the main line
/// moves into `RE`. Names, labels and the result are those of `game.record`. Where a swap changes
/// form, all that follows it is reflected and changes colour, markup and clocks included, and `RE`
/// still names the same player. Rectangles become lists of cells. `game` must have a tree. Throws
/// `Error` if the new text would be read as a different game.
std::string rewrite_sgf(const ParsedGame& game, SwapForm form);

} // namespace hexarena
