#pragma once

#include <span>
#include <vector>

#include "lib/ratings/stats/covariance.hpp"
#include "lib/ratings/stats/posterior.hpp"

namespace hexarena {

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
