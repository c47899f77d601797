#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "lib/stats/tally.hpp"

namespace hexarena {

/// What is left of a rating when one-sided results give it no most likely value.
enum class Bound : std::uint8_t {
    none,
    at_least, ///< The player, or the player's whole circle, never lost to the rest of the group.
    at_most,  ///< They never won.
};

/// Who can be compared with whom. All but `order` is indexed by player.
struct Connectivity {
    /// The players group by group, and within a group so that opponents stand close together.
    std::vector<int> order;
    /// Players are in one group when a chain of games joins them. The largest is 0.
    std::vector<int> group;
    /// Players are in one circle when chains of wins lead from each to the other. A circle is
    /// known by the number of one of its players.
    std::vector<int> circle;
    std::vector<Bound> bound;
    int groups = 0;
};

Connectivity find_connectivity(const Tally& tally);

/// The same where the ratings of `anchors` are known. The anchors of a group are in one circle
/// whatever their results, and the group's bounds are relative to it.
Connectivity find_connectivity(const Tally& tally, std::span<const int> anchors);

/// Whether the games can tell a first-seat advantage from strength. They cannot when, say, one
/// player had the first seat in every game of a match.
bool reveals_advantage(const Tally& tally);

} // namespace hexarena
