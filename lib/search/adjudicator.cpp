#include "lib/search/adjudicator.hpp"

#include <algorithm>
#include <iterator>

#include "lib/search/budget.hpp"
#include "lib/search/position.hpp"
#include "lib/search/solver.hpp"

namespace hexarena {
namespace {

/// A search in the opening uses its whole budget and almost never finds a proof.
bool is_too_early(const Game& game) {
    const auto [columns, rows] = game.board().size();
    return std::ssize(game.moves()) < 2 * (std::min(columns, rows) - 4);
}

std::optional<Seat> winner_within(const Game& game, Budget budget) {
    if (game.is_over()) {
        return game.winner();
    }
    if (is_too_early(game) || !can_be_solved(game)) {
        return std::nullopt;
    }
    const auto winner = HexSolver(game.board()).solve(game.colour_to_move(), budget).winner;
    return winner ? std::optional(seat_of(*winner)) : std::nullopt;
}

} // namespace

bool Adjudicator::applies_to(const Rules& rules) {
    return has_ordinary_goal(rules.variant);
}

std::optional<Seat> Adjudicator::proven_winner(const Game& game) const {
    return winner_within(game,
                         {.most_work = work_for_each_cell_ * game.board().size().cell_count()});
}

std::optional<Seat> ProportionalAdjudicator::proven_winner(const Game& game, Seconds last_move) {
    const Seconds allowed = std::min(share_ * last_move, longest_search) - overrun_;
    if (allowed <= Seconds(0)) {
        overrun_ = -allowed;
        return game.winner();
    }
    const SearchDeadline deadline = SearchDeadline::in(allowed.count());
    const std::optional<Seat> winner = winner_within(game, {.deadline = deadline});
    overrun_ = Seconds(std::max(0.0, -deadline.seconds_left()));
    return winner;
}

} // namespace hexarena
