#pragma once

// Finds where the ratings, or their margins, should not be trusted.

#include <span>
#include <vector>

#include "lib/ratings/stats/covariance.hpp"
#include "lib/ratings/stats/posterior.hpp"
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

/// Returns for each player whether the 95% margin is unreliable, because there are too few wins or
/// losses for its normal approximation. This happens if the player's own games give too little
/// information, or if much of the variance comes from gaps in the ranking across which the games
/// give too little information.
///
/// `variables` holds the fitted values. `is_anchor` and the result are indexed in the same way.
std::vector<bool> find_unreliable_margins(const Posterior& posterior,
                                          std::span<const double> variables,
                                          const Covariance& covariance,
                                          std::span<const GroupSpan> groups,
                                          const std::vector<bool>& is_anchor);

} // namespace hexarena
