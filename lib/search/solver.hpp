#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "lib/game/rules/board.hpp"
#include "lib/game/rules/game.hpp"
#include "lib/game/rules/side.hpp"
#include "lib/search/budget.hpp"

namespace hexarena {

/// What a search has proven about a position of ordinary Hex without swap.
struct Verdict {
    std::optional<Colour> winner; ///< Nothing if the position was not solved.
    /// If the mover wins: a winning move. Nothing if every move wins, or the game is over.
    std::optional<Cell> winning_move;
    /// If there is a winner, the cells that the proof needs. The win holds even if the loser is
    /// given every other empty cell.
    std::vector<Cell> carrier;
    /// If the position was not solved, the moves that were not ruled out. There is at least one,
    /// and if the mover can win, one of them wins.
    std::vector<Cell> candidates;
};

/// Solves one board and the positions one move after it, reusing its transposition table between
/// calls. Unless a deadline passes, the same sequence of calls gives the same results on every
/// machine.
class HexSolver {
public:
    /// The number of cells of a 19x19 board. A larger board is accepted once enough of it is
    /// filled.
    static constexpr int most_empty_cells = 361;

    /// A solver makes no use of more threads than this.
    static constexpr int most_threads = 16;

    /// Returns whether the board has a winner or at most `most_empty_cells` empty cells.
    static bool can_take(const Board& board);

    /// Throws `Error` if `can_take(board)` is false.
    explicit HexSolver(const Board& board);

    /// A solver for long searches, which follows several paths at once and uses up to `threads`
    /// threads. Its results are the same for any number of threads, but its winning move and
    /// carrier may differ from those of the solver above. A budget's limits are totals for all
    /// threads, and its `on_progress` is called on the caller's thread.
    HexSolver(const Board& board, int threads);
    ~HexSolver();

    /// Solves the board with `mover` to move, and adds the work done to `budget`. The verdict has
    /// no winner if the budget runs out first.
    Verdict solve(Colour mover, Budget& budget);

    /// Does the same for the position after `mover` plays on `cell`, which must be empty.
    Verdict solve_after(Colour mover, Cell cell, Budget& budget);

    /// Returns a verdict for each of the `cells`, as `solve_after` does. A solver with threads
    /// searches them side by side, which wastes less work than searching each along all its paths.
    std::vector<Verdict> solve_after_each(Colour mover, std::span<const Cell> cells,
                                          Budget& budget);

    /// The implementation, which has a subclass for each size of `VertexSet`.
    class Search;

private:
    std::unique_ptr<Search> search_;
};

/// Whether the solver applies to a game's position: its goal is the ordinary one, no opening rule
/// is still to come, and the board is not too empty.
bool can_be_solved(const Game& game);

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
/// With `threads`, it uses `HexSolver(board, threads)`.
MoveValues solve_every_move(const Board& board, Colour mover, Budget& budget,
                            const std::function<void(int)>& on_open_moves = {},
                            std::optional<int> threads = {});

} // namespace hexarena
