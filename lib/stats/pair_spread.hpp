#pragma once

#include <span>
#include <vector>

#include "lib/stats/information.hpp"
#include "lib/stats/tally.hpp"

namespace hexarena {

/// How much more the results of opening pairs vary than independent games would. A lopsided
/// opening gives each player one win, which steadies their difference, so that its excess is
/// negative, and unsteadies the first seat's total.
struct PairSpread {
    std::vector<Link> between_players; ///< The excess variance of each pairing's score.
    double of_advantage = 0;           ///< The excess variance of the first seat's score.

    /// Adds the product of this, as a matrix over the variables, and `vector`.
    void add_product(std::span<const double> vector, std::span<double> sum) const;
};

/// Measures the spread about the fitted `variables`, of which `fitted` were free. A pairing with
/// few pairs borrows from the others, and few pairs in all count as nearly independent games.
PairSpread measure_pair_spread(const Tally& tally, std::span<const double> variables, int fitted);

} // namespace hexarena
