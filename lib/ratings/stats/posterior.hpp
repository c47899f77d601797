#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "lib/ratings/stats/information.hpp"
#include "lib/ratings/stats/tally.hpp"

namespace hexarena {

/// Returns the probability of winning for a lead given in logits.
inline double logistic(double lead) {
    return 1 / (1 + std::exp(-lead));
}

/// Returns the first seat's lead in logits. `variables` holds the players' strengths followed by
/// the first-seat advantage.
inline double lead_of(int first, int second, std::span<const double> variables) {
    return variables[first] - variables[second] + variables.back();
}

/// The same for a matchup, whose seats may be unknown.
inline double lead_of(const Matchup& matchup, std::span<const double> variables) {
    return variables[matchup.first] - variables[matchup.second] +
           (matchup.has_seats ? variables.back() : 0);
}

/// A normal prior on one variable. Its precision is the inverse of its variance, or 0 if it is
/// flat.
struct NormalPrior {
    double mean = 0;
    double precision = 0;
};

/// The function that the fit maximises: the likelihood of the real and virtual games, times a
/// normal prior on each variable. Variables are in logits, with the players' strengths followed by
/// the first-seat advantage. In every group, at least one player's prior must have a positive
/// precision.
struct Posterior {
    std::span<const Matchup> matchups;
    std::vector<float> virtual_draws; ///< The number of virtual draws added to each matchup.
    /// Whether each matchup has a negligible weight, so that it decides only what the other
    /// matchups leave undetermined.
    std::vector<bool> muted;
    std::vector<NormalPrior> priors; ///< One for each variable.

    /// Maximises by Newton's method, starting from and updating `variables`, until no variable
    /// changes by `tolerance` or more. Returns false if it does not converge, as when the maximum
    /// is at infinity.
    bool maximise(std::vector<double>& variables, double tolerance) const;

    /// Returns the negative Hessian of the log posterior at `variables`.
    Information information_at(std::span<const double> variables) const;
};

} // namespace hexarena
