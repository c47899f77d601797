#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "lib/game/rules/board.hpp"
#include "lib/game/rules/side.hpp"
#include "lib/search/budget.hpp"
#include "lib/search/solver.hpp"

namespace hexarena {

/// The empty cells of a position, classified by the proven result of playing there. Each list is in
/// row-major order.
struct MoveValues {
    std::optional<Colour> winner;
    std::vector<Cell> winning;
    std::vector<Cell> losing;
    std::vector<Cell> unknown;
};

/// Solves every move of `mover`, the easier ones first, until the budget is spent. For a finished
/// game, only `winner` is set. Before each search, `on_open_moves` is called with the number of
/// moves still unknown. Throws `Error` if the board has too many empty cells for the solver.
MoveValues solve_every_move(const Board& board, Colour mover, Budget& budget,
                            const std::function<void(int)>& on_open_moves = {});

/// The same with `HexSolver(board, threads)`.
MoveValues solve_every_move(const Board& board, Colour mover, Budget& budget,
                            const std::function<void(int)>& on_open_moves, int threads);

} // namespace hexarena
