#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "lib/search/solver.hpp"

namespace hexarena {

/// The empty cells of a position, by what is proven of playing there. Each list is row by row.
struct MoveValues {
    std::optional<Colour> winner;
    std::vector<Cell> winning;
    std::vector<Cell> losing;
    std::vector<Cell> unknown;
};

/// Solves every move of `mover`, the easier ones first, until the budget is spent. A finished game
/// has no moves. `on_open_moves` is told how many are still unknown, before each is tried.
MoveValues solve_every_move(const Board& board, Colour mover, Budget& budget,
                            const std::function<void(int)>& on_open_moves = {});

} // namespace hexarena
