#pragma once

#include <string>
#include <string_view>

#include "formats/sgf/tree.hpp"
#include "lib/game/record/game_record.hpp"
#include "lib/game/rules/side.hpp"

namespace hexarena {

/// The record as FF[4], with every one of its fields. Node `n` holds move `n`, counted from 1.
/// Only `RE` records a resignation, since PlayHex cannot open a file that has one as a move.
SgfTree to_sgf_tree(const GameRecord& record, SwapForm form = SwapForm::pieces);

/// The text of the tree that `to_sgf_tree` returns.
std::string to_sgf(const GameRecord& record, SwapForm form = SwapForm::pieces);

/// The raw value of `AP` in the records that we write.
std::string sgf_application();

/// The word for a swap in `B` and `W`.
constexpr std::string_view sgf_swap_word(SwapForm form) {
    return form == SwapForm::sides ? "swap-sides" : "swap-pieces";
}

} // namespace hexarena
