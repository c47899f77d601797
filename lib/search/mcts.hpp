#pragma once

#include <cstdint>
#include <span>

#include "lib/core/random.hpp"
#include "lib/search/budget.hpp"
#include "lib/search/position.hpp"

namespace hexarena {

/// For one search: its counts are floats, which stop growing at 2^24.
inline constexpr std::int64_t most_playouts = 16'000'000;

struct MctsResult {
    Cell move;
    double win_rate = 0.5; ///< Of the side to move, in the playouts that began with `move`.
};

/// Monte Carlo tree search with RAVE (Gelly and Silver) and playouts that defend bridges. Chooses
/// among `candidates`, which are empty cells and at least one, and stops at the earlier limit.
/// Without a deadline the result depends only on the arguments.
MctsResult mcts_search(const Position& position, std::span<const Cell> candidates,
                       std::int64_t playouts, SearchDeadline deadline, Random& random);

} // namespace hexarena
