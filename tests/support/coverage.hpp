#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "lib/ratings/stats/fit.hpp"
#include "tests/support/simulated_pool.hpp"

namespace hexarena::test {

/// Measures how close estimates are to the true values, and how often their intervals contain them.
class Coverage {
public:
    void add(const Estimate& estimate, double truth) {
        const double error = estimate.elo - truth;
        covered_ += estimate.low <= truth && truth <= estimate.high ? 1 : 0;
        squares_ += error * error;
        margins_.push_back(estimate.margin());
    }

    /// Adds the differences between players who are next to each other in true strength.
    void add_neighbours(const Fit& fit, const SimulatedPool& pool) {
        for (int player = 1; player < pool.size(); ++player) {
            add(fit.difference(player, player - 1).value(),
                pool.strengths[player] - pool.strengths[player - 1]);
        }
    }

    /// Returns the share of the 95% intervals that contained the true value.
    double share() const { return covered_ / count(); }
    double root_mean_square_error() const { return std::sqrt(squares_ / count()); }

    double median_margin() {
        const auto middle = margins_.begin() + std::ssize(margins_) / 2;
        std::ranges::nth_element(margins_, middle);
        return *middle;
    }

private:
    double count() const { return static_cast<double>(margins_.size()); }

    double covered_ = 0;
    double squares_ = 0;
    std::vector<double> margins_;
};

} // namespace hexarena::test
