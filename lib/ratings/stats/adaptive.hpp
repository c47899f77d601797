#pragma once

// Adaptive pairing: chooses the games that are expected to improve a ranking most. The functions
// are pure, so the same results in the same order give the same answer. The tally may include
// players who have no games yet.

#include <utility>
#include <vector>

#include "lib/ratings/stats/fit.hpp"
#include "lib/ratings/stats/tally.hpp"

namespace hexarena {

/// The gap between two neighbours in the ranking counts as settled when its whole 95% interval lies
/// above this many Elo. Further games between them would give little information.
inline constexpr double settled_gap = 400;

/// Returns the information of one game about a `lead`, in logits, averaged over its `variance` with
/// MacKay's approximation.
double expected_information(double lead, double variance);

/// Returns the players, best first.
std::vector<int> ranking_of(const Fit& fit);

/// Returns the next `count` opening pairs to play, each as two player numbers, the lower first.
/// They are chosen to minimise the summed variance of the differences between neighbours in the
/// ranking, and the same two players may be chosen more than once.
///
/// `fit` is `fit_ratings(tally)`, of at least two players. More than 200 are cut into sections of
/// 100 neighbours in the ranking, and paired within those, so that a pair takes no longer to choose
/// in a larger field. Small batches adapt best: about one pair for every two players.
std::vector<std::pair<int, int>> choose_pairings(const Tally& tally, const Fit& fit, int count);

/// Returns the widest 95% margin, in Elo, of a difference between neighbours in the ranking whose
/// gap is not settled. The result is infinite until games connect all the players.
double neighbour_precision(const Fit& fit);

} // namespace hexarena
