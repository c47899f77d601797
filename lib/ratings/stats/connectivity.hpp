#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "lib/ratings/stats/tally.hpp"

namespace hexarena {

/// Says whether a rating is only a bound, because one-sided results give it no finite
/// maximum-likelihood value.
enum class Bound : std::uint8_t {
    none,
    at_least, ///< The player's strongly connected component never lost to the rest of the group.
    at_most,  ///< The player's strongly connected component never beat the rest of the group.
};

/// Describes which players' ratings can be compared. Every vector except `order` is indexed by
/// player.
struct Connectivity {
    /// All players, group by group. Within a group, players who have met are close together, which
    /// keeps the information matrix banded.
    std::vector<int> order;
    /// The player's group: a connected component of the graph of games. Groups are numbered from 0,
    /// the largest first.
    std::vector<int> group;
    /// The player's strongly connected component in the graph of wins, identified by the number of
    /// one of its players. Two players share one when a chain of wins leads from each to the other.
    std::vector<int> component;
    std::vector<Bound> bound;
    int groups = 0;
};

/// Finds the groups, strongly connected components and bounds. Bounds are relative to the largest
/// strongly connected component of each group.
///
/// The `anchors` of a group, whose ratings are known, are put in one strongly connected component
/// whatever their results, and the group's bounds are relative to that component.
Connectivity find_connectivity(const Tally& tally, std::span<const int> anchors = {});

/// Returns whether the games can separate a first-seat advantage from the players' strengths. They
/// cannot if, for example, one player had the first seat in every game of a match.
bool reveals_advantage(const Tally& tally);

} // namespace hexarena
