#pragma once

#include <vector>

namespace hexarena {

/// A matching in a graph: each vertex's partner, or `unmatched`.
using Matching = std::vector<int>;
inline constexpr int unmatched = -1;

/// Extends `matching` to a maximum matching with Edmonds's blossom algorithm. `allowed` is the
/// graph's symmetric adjacency matrix.
///
/// The result is deterministic: augmenting paths are searched breadth first, from each unmatched
/// vertex in ascending order. Swiss pairings depend on that order, so it must not change.
void maximise_matching(const std::vector<std::vector<bool>>& allowed, Matching& matching);

} // namespace hexarena
