#pragma once

// The players of the reference scale. Each plays the same moves for a seed on every machine and in
// every release; any change to them is a new `scale_version`.

#include <vector>

#include "lib/base/core/random.hpp"
#include "lib/search/position.hpp"
#include "lib/search/rungs/rung_search.hpp"

namespace hexarena {

inline constexpr int scale_version = 1;

/// Rung 0 plays at random.
inline constexpr int top_rung = 16;

/// The game must not be over.
Cell rung_stone(int rung, const Position& position, Random& random, const RungPause& pause = {});

/// The same in a game, in which it may also open under the swap rule, or swap.
Move rung_move(int rung, const Game& game, Random& random, const RungPause& pause = {});

/// The first stones of the scale's games: the cells beside White's two sides, about half of which
/// win. They are in the order of their use.
std::vector<Cell> scale_openings(int side);

} // namespace hexarena
