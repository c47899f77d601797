#pragma once

#include <vector>

namespace hexarena {

/// For each vertex its partner, or `unmatched`.
using Matching = std::vector<int>;
inline constexpr int unmatched = -1;

/// Enlarges a matching until no larger one exists, changing it only along augmenting paths
/// (Edmonds's blossom algorithm). `allowed` is the graph's symmetric adjacency matrix.
void maximise_matching(const std::vector<std::vector<bool>>& allowed, Matching& matching);

} // namespace hexarena
