#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "lib/stats/information.hpp"
#include "lib/stats/tally.hpp"

namespace hexarena {

/// The chance of winning with a lead in logits.
inline double logistic(double lead) {
    return 1 / (1 + std::exp(-lead));
}

/// The first seat's lead, given the variables: the strengths and, last, the advantage.
inline double lead_of(int first, int second, std::span<const double> variables) {
    return variables[first] - variables[second] + variables.back();
}

/// A normal prior on one variable, with the inverse of its variance as the stiffness.
struct Spring {
    double target = 0;
    double stiffness = 0;
};

/// What the fit maximises, in logits: the likelihood of the games, real and virtual, and a spring
/// on each variable. Every group needs one spring that is not slack.
struct Posterior {
    std::span<const Matchup> matchups;
    std::vector<float> virtual_draws; ///< For each matchup.
    std::vector<bool> muted; ///< For each matchup: whether it counts only where nothing else does.
    std::vector<Spring> springs;

    /// Climbs from `variables` by Newton's method, until a step is smaller than `tolerance`.
    /// Returns false if the maximum lies at infinity.
    bool maximise(std::vector<double>& variables, double tolerance) const;

    Information information_at(std::span<const double> variables) const;
};

} // namespace hexarena
