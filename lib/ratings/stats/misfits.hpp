#pragma once

#include <span>
#include <vector>

#include "lib/ratings/stats/tally.hpp"

namespace hexarena {

/// A pairing whose results do not fit the ratings: `player` scored far more than they predict.
struct Misfit {
    int player = 0;
    int opponent = 0;
    double games = 0;
    double wins = 0;
    double expected_wins = 0;
    double deviance = 0; ///< The binomial deviance, which is about the squared z-score.
};

/// Returns the pairings that do not fit, the largest deviance first. If the model holds, the
/// probability of reporting any is at most 5%, whatever the size of the pool. The matchups of each
/// pairing must be adjacent, and `variables` are laid out as in `Posterior`.
std::vector<Misfit> find_misfits(std::span<const Matchup> matchups,
                                 std::span<const double> variables);

} // namespace hexarena
