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

} // namespace

bool Adjudicator::applies_to(const Rules& rules) {
    return has_ordinary_goal(rules.variant);
}

std::optional<Seat> Adjudicator::proven_winner(const Game& game) const {
    if (game.is_over()) {
        return game.winner();
    }
    if (is_too_early(game) || !can_be_solved(game)) {
        return std::nullopt;
    }
    Budget budget{.most_work = work_for_each_cell_ * game.board().size().cell_count()};
    const auto winner = HexSolver(game.board()).solve(game.colour_to_move(), budget).winner;
    return winner ? std::optional(seat_of(*winner)) : std::nullopt;
}

} // namespace hexarena
