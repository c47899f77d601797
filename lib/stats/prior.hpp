#pragma once

#include <span>
#include <vector>

#include "lib/stats/tally.hpp"

namespace hexarena {

/// How many virtual drawn games to add.
struct VirtualDraws {
    /// Shared among a player's games within the player's strongly connected component.
    double per_player = 0;
    /// Shared among a strongly connected component's games against other components, all of which
    /// are one-sided.
    double per_circle = 0;
    /// Marks the players who add no draws, because their ratings are known. It may be empty.
    std::vector<bool> exempt;
};

/// Returns the number of virtual draws for each matchup. `component` gives each player's strongly
/// connected component. Draws are shared in proportion to the information of the real games at
/// `variables`, so few go to a matchup between very unequal players. This approximates Firth's
/// correction, which removes the outward bias of maximum likelihood.
std::vector<float> share_virtual_draws(std::span<const Matchup> matchups,
                                       std::span<const int> component,
                                       std::span<const double> variables, VirtualDraws draws);

} // namespace hexarena
