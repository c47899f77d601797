#pragma once

// MiniZero's records, such as `(;GM[hex_5x5]RE[1.000000]SZ[5];B[10];W[21])`. A move is y x size +
// x. Black joins left and right, (+1, +1) is a neighbour, and a swap repeats the first move.

#include "formats/sgf/tree.hpp"
#include "lib/base/messages/findings.hpp"

namespace hexarena {

bool is_minizero_hex(const SgfTree& tree);

/// The same game as standard SGF, on our board. It refers to the text of `tree`, and its values
/// keep their offsets. A move that is no number of a cell gets a finding.
SgfTree translate_minizero(const SgfTree& tree, Findings& findings);

} // namespace hexarena
