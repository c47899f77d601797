#pragma once

// The prior of the static model: drawn games that are added to the real ones.

#include <array>
#include <span>
#include <vector>

#include "lib/ratings/stats/posterior.hpp"
#include "lib/ratings/stats/tally.hpp"

namespace hexarena {

/// How many virtual drawn games to add.
struct VirtualDraws {
    /// Shared among a player's games within the player's strongly connected component.
    double per_player = 0;
    /// Shared among the games of a strongly connected component against other
    /// components, all of which are one-sided.
    double per_component = 0;
    /// Marks the players who add no draws, because their ratings are known. It may be empty.
    std::vector<bool> exempt;
    /// Whether players who would be given too many draws get stand-ins.
    bool has_stand_ins = false;
};

/// Where the virtual draws go.
///
/// A challenger who meets many little-known opponents would be given the draws of all of them, and
/// be dragged to their level. It plays only a few of those. The rest are played by its stand-in, an
/// extra player who has no real games. That ties the opponents to each other, and leaves the
/// challenger's lead free.
struct SharedDraws {
    /// Whom each stand-in stands for. Stand-ins are numbered on from the players.
    std::vector<int> stood_for;
    std::vector<Matchup> of_stand_ins; ///< They have no games.
    /// The draws of each real matchup, and then of each of `of_stand_ins`.
    std::vector<float> draws;
};

/// `component` gives each player's strongly connected component. Draws are shared in proportion to
/// the information of the real games at `variables`, so few go to a matchup between very unequal
/// players. This approximates Firth's correction, which removes the outward bias of maximum
/// likelihood.
SharedDraws share_virtual_draws(std::span<const Matchup> matchups, std::span<const int> component,
                                std::span<const double> variables, const VirtualDraws& draws);

/// Returns how the variables would move under two other priors, between which the games cannot
/// choose. `variables` are at the maximum of `posterior`, and `information` is that there.
///
/// The first has hardly any draws among players whose games are one-sided, and none of stand-ins.
/// Such games say little about how far apart the players are, and the draws may hide much of it.
/// The second has more draws among players whose games are even. If they were paired by their
/// scores, as in a Swiss, luck has spread their ratings further than their strengths.
std::array<std::vector<double>, 2> moves_under_other_priors(const Posterior& posterior,
                                                            std::span<const double> variables,
                                                            const Information& information);

} // namespace hexarena
