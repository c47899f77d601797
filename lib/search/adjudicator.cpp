#include "lib/search/adjudicator.hpp"

#include "lib/search/position.hpp"
#include "lib/search/solver.hpp"

namespace hexarena {

bool Adjudicator::applies_to(const Rules& rules) {
    return has_ordinary_goal(rules.variant);
}

std::optional<Seat> Adjudicator::proven_winner(const Game& game) const {
    if (game.is_over()) {
        return game.winner();
    }
    if (!applies_to(game.rules()) || !is_past_opening_rules(game) ||
        !HexSolver::can_take(game.board())) {
        return std::nullopt;
    }
    Budget budget{.most_work = work_for_each_cell_ * game.board().size().cell_count()};
    const auto winner = HexSolver(game.board()).solve(game.colour_to_move(), budget).winner;
    return winner ? std::optional(seat_of(*winner)) : std::nullopt;
}

} // namespace hexarena
