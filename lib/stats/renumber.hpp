#pragma once

#include <span>

#include "lib/stats/tally.hpp"

namespace hexarena {

/// The same results with player p called `number[p]`. Matchups with the same players and seats are
/// merged, and sorted by their lower and then their higher number.
Tally renumbered(const Tally& tally, std::span<const int> number);

} // namespace hexarena
