#pragma once

#include <cmath>
#include <numbers>
#include <vector>

#include "lib/base/core/random.hpp"
#include "lib/ratings/stats/tally.hpp"

namespace hexarena::test {

/// Players of known strength, in Elo, whose games follow the rating model.
struct SimulatedPool {
    std::vector<double> strengths;
    double advantage = 30;

    /// Strengths from N(0, 300), weakest first, shifted to mean 0.
    static SimulatedPool normal(int players, Random& random);

    /// Equal steps from `-range` / 2 to `range` / 2.
    static SimulatedPool ladder(int players, double range);

    int size() const { return static_cast<int>(strengths.size()); }

    /// `opening` is what the opening adds to the first seat's advantage.
    double first_chance(int first, int second, double opening = 0) const;

    void play_pair(int a, int b, Tally& tally, Random& random, double opening = 0) const;

    /// A game between players whose ranks differ with the standard deviation `reach`.
    Matchup play_neighbours(double reach, Random& random) const;

    /// So many such games.
    Tally play_neighbours(int games, double reach, Random& random) const;
};

/// A number from the standard normal distribution.
inline double normal_draw(Random& random) {
    const double radius = std::sqrt(-2 * std::log(1 - random.unit()));
    return radius * std::cos(2 * std::numbers::pi * random.unit());
}

} // namespace hexarena::test
