#pragma once

#include "formats/sgf/tree.hpp"
#include "lib/hex/swap_form.hpp"
#include "lib/record/game_record.hpp"

namespace hexarena {

/// A tree of any producer as standard Hex SGF in UTF-8, with its swaps in `form`.
///
/// Every node, variation and property stays. Where a swap changes form, all that follows it is
/// reflected and changes colour, markup and clocks included, and `RE` goes on naming the same
/// person. Rectangles become lists of cells. `record` is what was read from `source`, which must
/// outlive the result. Throws `Error` for a game that standard SGF would turn into another.
SgfTree rewrite_sgf(const SgfTree& source, const GameRecord& record, SwapForm form);

} // namespace hexarena
