#pragma once

#include <span>
#include <vector>

#include "lib/stats/tally.hpp"

namespace hexarena {

/// How many virtual drawn games to add.
struct VirtualDraws {
    double per_player = 0; ///< Shared among the player's games within the player's circle.
    double per_circle = 0; ///< Shared among its games with other circles, which are all one-sided.
    /// By player, or empty: those who add no draws of their own, as their ratings are known.
    std::vector<bool> exempt;
};

/// The virtual draws of each matchup. They are shared out in proportion to what the real games tell
/// at `variables`, so that a draw with a far stronger player hardly enters. That comes close to
/// Firth's correction, which removes the outward bias of maximum likelihood.
std::vector<float> share_virtual_draws(std::span<const Matchup> matchups,
                                       std::span<const int> circle,
                                       std::span<const double> variables, VirtualDraws draws);

} // namespace hexarena
