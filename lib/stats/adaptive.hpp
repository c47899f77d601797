#pragma once

// Pairings chosen for what they will tell. Both functions are pure: the same results, in the same
// order, give the same answer. Players need not have played yet.

#include <utility>
#include <vector>

#include "lib/stats/tally.hpp"

namespace hexarena {

/// Neighbours who are surely further apart than this many Elo are not measured further: nearly
/// every game between them would only confirm the favourite.
inline constexpr double settled_gap = 400;

/// The next `count` opening pairs to play, each as the lower and the higher of two players'
/// numbers: those that most shrink the variances of the differences between neighbours in the
/// ranking. A pairing may recur. Small batches adapt best: about one pair for every two players.
/// Needs at least two players; takes time in proportion to `count` times their square.
std::vector<std::pair<int, int>> choose_pairings(const Tally& tally, int count);

/// The widest 95% margin, in Elo, on a difference between neighbours whose gap is not settled.
/// Infinite until games connect all the players.
double neighbour_precision(const Tally& tally);

} // namespace hexarena
