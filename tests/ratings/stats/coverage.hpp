#pragma once

#include <cmath>

#include "lib/ratings/stats/elo.hpp"
#include "lib/ratings/stats/fit.hpp"
#include "tests/support/simulated_pool.hpp"

namespace hexarena::test {

/// Measures how close estimates are to the true values, and how often their intervals contain them.
class Coverage {
public:
    void add(Estimate estimate, double truth) {
        const double error = estimate.elo - truth;
        covered_ += std::abs(error) <= errors_in_margin * estimate.se ? 1 : 0;
        squares_ += error * error;
        ++count_;
    }

    /// Adds the differences between players who are next to each other in true strength.
    void add_neighbours(const Fit& fit, const SimulatedPool& pool) {
        for (int player = 1; player < pool.size(); ++player) {
            add(fit.difference(player, player - 1).value(),
                pool.strengths[player] - pool.strengths[player - 1]);
        }
    }

    /// Returns the share of the 95% intervals that contained the true value.
    double share() const { return covered_ / count_; }
    double root_mean_square_error() const { return std::sqrt(squares_ / count_); }

private:
    double covered_ = 0;
    double squares_ = 0;
    double count_ = 0;
};

} // namespace hexarena::test
