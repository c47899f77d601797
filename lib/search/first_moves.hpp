#pragma once

// Heuristics for the first stone and the swap. They come from solved boards, since a short search
// cannot judge these. The reference scale's players use them, so they are frozen too.

#include <optional>

#include "lib/base/core/random.hpp"
#include "lib/search/position.hpp"

namespace hexarena {

/// The first stone, if the swap rule or Beck's Hex calls for another than the best one.
std::optional<Cell> ruled_first_stone(const Rules& rules, bool plays_at_random, Random& random);

/// Whether Black's first stone here is likely to win.
bool is_strong_opening(Cell cell, const Rules& rules);

/// Whether White should swap `stone`, the only one of the position.
bool is_worth_swapping(Cell stone, const Rules& rules, const Position& position);

} // namespace hexarena
