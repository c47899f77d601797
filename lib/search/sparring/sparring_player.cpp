#include "lib/search/sparring/sparring_player.hpp"

#include "lib/search/first_moves.hpp"
#include "lib/search/greedy.hpp"
#include "lib/search/mcts.hpp"
#include "lib/search/rungs/rungs.hpp"
#include "lib/search/solver.hpp"

namespace hexarena {
namespace {

/// These seconds are never spent, since a busy machine can delay a process for several time slices.
constexpr double main_reserve = 0.25;
constexpr double period_reserve = 0.035;

double share_of_period(double seconds, int moves) {
    return std::max(0.0, 0.7 * (seconds - period_reserve) / moves);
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

StoneChoice search_stone(const Strength& strength, const Position& position,
                         SearchDeadline deadline, Random& random) {
    constexpr std::int64_t playouts_for_a_forced_move = 200;
    constexpr std::int64_t playouts_when_lost = 2000;
    std::int64_t playouts =
        strength.playouts.value_or(deadline.is_set() ? most_playouts : Strength::default_playouts);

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

} // namespace

TimePlan::TimePlan(const TimeTerms& terms) : terms_(terms) {
    restart();
}

void TimePlan::restart() {
    left_ = terms_ ? std::optional(terms_->main) : std::nullopt;
    moves_left_ = 0;
    start_period_if_due();
}

void TimePlan::correct(double seconds, int moves) {
    left_ = seconds;
    moves_left_ = moves;
    start_period_if_due();
}

std::optional<double> TimePlan::allowance(int empty_cells) const {
    if (!left_) {
        return std::nullopt;
    }
    if (moves_left_ > 0) {
        return share_of_period(*left_, moves_left_);
    }
    const TimeTerms terms = terms_.value_or(TimeTerms{});
    const double usable = std::max(0.0, *left_ - std::min(main_reserve, 0.8 * *left_ + 0.01));
    const double moves_to_plan_for = 4 + empty_cells / 5.0;
    const double share = std::min(usable / moves_to_plan_for + 0.7 * terms.increment, usable / 3);
    if (terms.period_moves > 0) {
        return std::max(share, share_of_period(terms.period, terms.period_moves));
    }
    return share;
}

void TimePlan::charge(double seconds) {
    if (!left_) {
        return;
    }
    *left_ += (terms_ ? terms_->increment : 0) - seconds;
    if (moves_left_ == 1) {
        left_ = 0;
    }
    moves_left_ = std::max(0, moves_left_ - 1);
    start_period_if_due();
}

void TimePlan::start_period_if_due() {
    if (terms_ && terms_->period_moves > 0 && moves_left_ == 0 && *left_ <= 0) {
        *left_ += terms_->period;
        moves_left_ = terms_->period_moves;
    }
}

StoneChoice choose_stone(const Strength& strength, const Position& position,
                         SearchDeadline deadline, Random& random) {
    if (strength.rung) {
        return {rung_stone(*strength.rung, position, random)};
    }
    // On the largest boards even the greedy move takes milliseconds, so a random one is played once
    // the deadline has passed.
    constexpr int most_cells_for_instant_move = 400;
    const bool must_hurry =
        position.board.size().cell_count() > most_cells_for_instant_move && deadline.has_passed();
    switch (must_hurry ? Level::random : strength.level) {
    case Level::random:
        return {random_empty_cell(position.board, random)};
    case Level::greedy:
        return {greedy_move(position, deadline, random)};
    case Level::mcts:
        break;
    }
    return search_stone(strength, position, deadline, random);
}

std::optional<Move> SparringPlayer::choose(FreeGame& game, Colour colour, SearchDeadline deadline) {
    last_choice_ = {};
    const Rules& rules = game.rules();
    const Position& position = game.position_for(colour);
    if (position.board.winner()) {
        return std::nullopt;
    }
    if (rules.variant.stones && position.board.stone_count(colour) >= *rules.variant.stones) {
        return Move::pass();
    }
    if (game.is_at_start() && colour == Colour::black) {
        const bool is_random =
            strength_.rung ? *strength_.rung == 0 : strength_.level == Level::random;
        if (const auto cell = ruled_first_stone(rules, is_random, random_)) {
            return Move::stone(*cell);
        }
    }
    if (const auto stone = game.swappable_stone(colour);
        stone && rules.allows_swap() && is_worth_swapping(*stone, rules, position)) {
        return Move::swap();
    }
    last_choice_ = choose_stone(strength_, position, deadline, random_);
    return Move::stone(last_choice_.cell);
}

} // namespace hexarena
