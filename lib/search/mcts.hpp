#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "lib/base/core/random.hpp"
#include "lib/search/budget.hpp"
#include "lib/search/position.hpp"

namespace hexarena {

/// The maximum number of playouts in one search. Visit counts are floats, which cannot count beyond
/// 2^24.
inline constexpr std::int64_t most_playouts = 16'000'000;

struct MctsResult {
    Cell move;
    double win_rate = 0.5; ///< The mover's mean score in the playouts that began with `move`.
    std::int64_t playouts = 0;
    std::vector<Cell> line; ///< The best moves of the tree, from `move` on.
};

/// Chooses one of `candidates` by Monte Carlo tree search with RAVE (Gelly and Silver) and playouts
/// that defend bridges. `candidates` must hold at least one cell, and only empty ones. The search
/// stops after `playouts` or at the deadline, whichever comes first. Without a deadline, the result
/// depends only on the arguments.
MctsResult mcts_search(const Position& position, std::span<const Cell> candidates,
                       std::int64_t playouts, SearchDeadline deadline, Random& random);

} // namespace hexarena
