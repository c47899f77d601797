#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "lib/hex/board.hpp"
#include "lib/search/budget.hpp"

namespace hexarena {

/// What a search has proven about a position of ordinary Hex without swap.
struct Verdict {
    std::optional<Colour> winner; ///< Nothing: unknown.
    /// If the mover wins: a winning move. Nothing if every move wins, or the game is over.
    std::optional<Cell> winning_move;
    /// With a winner: the win holds even if the loser is given every other empty cell.
    std::vector<Cell> carrier;
    /// Without one: if the mover can win, then with one of these moves. At least one.
    std::vector<Cell> candidates;
};

/// Proves who wins from one board, and remembers its work from one question to the next. Unless a
/// deadline intervenes, the same questions get the same answers on any machine.
class HexSolver {
public:
    /// The empty 19x19 board. Larger boards can be solved once enough is filled.
    static constexpr int most_empty_cells = 361;

    static bool can_take(const Board& board);

    /// Throws `Error` unless it `can_take` the board.
    explicit HexSolver(const Board& board);
    ~HexSolver();

    Verdict solve(Colour mover, Budget& budget);

    /// The verdict after `mover` has played on an empty cell.
    Verdict solve_after(Colour mover, Cell cell, Budget& budget);

    /// The search behind it, for one width of vertex set.
    class Search;

private:
    std::unique_ptr<Search> search_;
};

} // namespace hexarena
