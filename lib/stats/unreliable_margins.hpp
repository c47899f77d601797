#pragma once

#include <span>
#include <vector>

#include "lib/stats/covariance.hpp"
#include "lib/stats/posterior.hpp"

namespace hexarena {

/// For each player, whether the margin rests on so few wins or losses that its normal
/// approximation fails. That is so if the player's own games tell too little, or if much of the
/// margin comes from wide gaps in the ranking, across which the games tell too little.
///
/// `variables` are the fitted ones, and `is_anchor` is by variable too.
std::vector<bool> find_thin_evidence(const Posterior& posterior, std::span<const double> variables,
                                     const Covariance& covariance,
                                     std::span<const GroupSpan> groups,
                                     const std::vector<bool>& is_anchor);

} // namespace hexarena
