#pragma once

#include <span>
#include <vector>

#include "lib/stats/tally.hpp"

namespace hexarena {

/// A pairing whose results the ratings explain badly: `player` did far better than they predict.
struct Misfit {
    int player = 0;
    int opponent = 0;
    double games = 0;
    double wins = 0;
    double expected_wins = 0;
    double deviance = 0; ///< The square of the surprise, in standard deviations.
};

/// The worst first. Where the model holds, at most one pool in twenty has any, whatever its size.
/// The matchups of a pairing must be adjacent, and `variables` are those of `Posterior`.
std::vector<Misfit> find_misfits(std::span<const Matchup> matchups,
                                 std::span<const double> variables);

} // namespace hexarena
