#pragma once

#include <string>

#include "formats/sgf/tree.hpp"
#include "formats/sgf/writer.hpp"
#include "lib/hex/side.hpp"
#include "lib/record/game_record.hpp"

namespace hexarena {

/// The record as FF[4], with every one of its fields. Node `n` holds move `n`, counted from 1; a
/// resignation may follow in a node of its own.
SgfTree to_sgf_tree(const GameRecord& record, SwapForm form = SwapForm::pieces);

/// The same as text.
std::string to_sgf(const GameRecord& record, SwapForm form = SwapForm::pieces);

/// The raw value of `AP` in what we write.
std::string sgf_application();

/// The word for a swap in `B` and `W`.
constexpr std::string_view sgf_swap_word(SwapForm form) {
    return form == SwapForm::sides ? "swap-sides" : "swap-pieces";
}

} // namespace hexarena
