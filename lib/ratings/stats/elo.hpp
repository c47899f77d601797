#pragma once

#include <cmath>
#include <numbers>

namespace hexarena {

/// The Elo difference that multiplies the odds of winning by e.
inline constexpr double elo_per_logit = 400 / std::numbers::ln10;

/// A 95% interval extends this many standard errors to either side of the estimate.
inline constexpr double errors_in_margin = 1.959963984540054;

/// Returns the expected score, from 0 to 1, of a player who is `elo` stronger than the opponent.
inline double expected_score(double elo) {
    return 1 / (1 + std::exp(-elo / elo_per_logit));
}

/// The standard normal distribution function.
inline double normal_cdf(double z) {
    return std::erfc(-z / std::numbers::sqrt2) / 2;
}

} // namespace hexarena
