#pragma once

#include <string>

#include "formats/sgf/tree.hpp"

namespace hexarena {

/// The tree as text that ends in a line break. Lines are broken between nodes, never in a value.
std::string to_sgf(const SgfTree& tree);

} // namespace hexarena
