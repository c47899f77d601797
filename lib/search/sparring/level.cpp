#include "lib/search/sparring/level.hpp"

#include <algorithm>
#include <vector>

#include "lib/search/greedy.hpp"
#include "lib/search/mcts.hpp"
#include "lib/search/solver.hpp"

namespace hexarena {
namespace {

Cell random_empty_cell(const Board& board, Random& random) {
    while (true) {
        const Cell cell{static_cast<int>(random.below(board.size().columns)),
                        static_cast<int>(random.below(board.size().rows))};
        if (board.is_empty(cell)) {
            return cell;
        }
    }
}

/// The solver gets about a fifth of the move's effort, or none if even one position would take too
/// long.
Budget solver_budget(const Board& board, std::int64_t playouts, SearchDeadline deadline) {
    constexpr std::int64_t work_for_each_playout = 100;
    constexpr double seconds_for_each_cell_cubed = 2e-9;
    const double cells = empty_cell_count(board);
    const bool has_time =
        deadline.seconds_left() > seconds_for_each_cell_cubed * cells * cells * cells;
    return {.most_work = has_time ? work_for_each_playout * playouts : 0,
            .deadline = deadline.after_share(0.2),
            .most_bytes = std::size_t{1} << 28};
}

/// The solver's move may prolong the game, since it treats all wins alike. The greedy move tends to
/// end it sooner, so it is preferred if it is also proven to win.
Cell quickest_winning_move(const Position& position, HexSolver& solver, const Verdict& verdict,
                           Budget& budget, Random& random) {
    const Cell direct = greedy_move(position, budget.deadline, random);
    if (!verdict.winning_move || direct == verdict.winning_move ||
        solver.solve_after(position.to_move, direct, budget).winner == position.to_move) {
        return direct;
    }
    return *verdict.winning_move;
}

} // namespace

StoneChoice StoneChooser::choose(const Position& position, SearchDeadline deadline,
                                 Random& random) const {
    // On the largest boards even the greedy move takes milliseconds, so a random one is played once
    // the deadline has passed.
    constexpr int most_cells_for_instant_move = 400;
    const bool must_hurry =
        position.board.size().cell_count() > most_cells_for_instant_move && deadline.has_passed();
    switch (must_hurry ? Level::random : strength_.level) {
    case Level::random:
        return {random_empty_cell(position.board, random)};
    case Level::greedy:
        return {greedy_move(position, deadline, random)};
    case Level::mcts:
        break;
    }
    return search(position, deadline, random);
}

StoneChoice StoneChooser::search(const Position& position, SearchDeadline deadline,
                                 Random& random) const {
    constexpr std::int64_t playouts_for_a_forced_move = 200;
    constexpr std::int64_t playouts_when_lost = 2000;
    std::int64_t playouts =
        strength_.playouts.value_or(deadline.is_set() ? most_playouts : Strength::default_playouts);

    Verdict verdict;
    if (has_ordinary_goal(position.variant) && HexSolver::can_take(position.board)) {
        Budget budget = solver_budget(position.board, playouts, deadline);
        if (!budget.is_spent()) {
            HexSolver solver(position.board);
            verdict = solver.solve(position.to_move, budget);
            if (verdict.winner == position.to_move) {
                return {quickest_winning_move(position, solver, verdict, budget, random), 1,
                        verdict.winner};
            }
        }
    }

    std::vector<Cell> candidates = urgent_cells(position);
    if (candidates.empty()) {
        candidates = verdict.winner ? verdict.carrier : verdict.candidates;
    }
    if (candidates.empty()) {
        candidates = position.board.empty_cells();
    }
    if (candidates.size() == 1 || verdict.winner) {
        playouts =
            std::min(playouts, verdict.winner ? playouts_when_lost : playouts_for_a_forced_move);
    }
    const MctsResult result = mcts_search(position, candidates, playouts, deadline, random);
    return {result.move, verdict.winner ? 0 : result.win_rate, verdict.winner, result.playouts,
            result.line};
}

} // namespace hexarena
