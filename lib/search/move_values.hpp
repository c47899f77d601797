#pragma once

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
/// has no moves.
MoveValues solve_every_move(const Board& board, Colour mover, Budget& budget);

} // namespace hexarena
