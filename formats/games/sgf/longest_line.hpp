#pragma once

// Some programs save a move that was taken back as the first branch, and the game as the second.

#include "formats/sgf/tree.hpp"

namespace hexarena {

/// A copy whose main line is the line with the most moves, or the first of several. The other
/// branches keep their order. It borrows the values of `tree`.
SgfTree with_longest_line_first(const SgfTree& tree);

/// Adds a finding at the first fork of the main line where a later branch is far longer.
void check_for_longer_line(const SgfTree& tree, Findings& findings);

} // namespace hexarena
