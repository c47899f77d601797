#include "lib/analysis/losses/mistakes.hpp"

#include <algorithm>
#include <span>

#include "lib/analysis/review/game_review.hpp"
#include "lib/search/solver.hpp"

namespace hexarena {
namespace {

/// The moves that are proven to win, with the one that is `known` to, row by row.
std::vector<Cell> proven_wins(const Game& game, std::optional<Cell> known, std::int64_t work) {
    Budget budget{.most_work = 10 * work};
    std::vector<Cell> wins = solve_every_move(game.board(), game.colour_to_move(), budget).winning;
    if (known && std::ranges::count(wins, *known) == 0) {
        wins.push_back(*known);
        std::ranges::sort(wins, {}, [&](Cell cell) { return game.board().size().index_of(cell); });
    }
    return wins;
}

/// A result counts against an evaluation only if the game was decided by play.
std::optional<Misjudgement> misjudgement_at(const OwnGame& game, const GameReview& review,
                                            std::size_t count) {
    const GameRecord& record = game.record;
    const std::optional<Colour> proven = review.positions[count + 1].winner;
    const Reason reason = record.result->reason;
    if (count >= record.evaluations.size() || !record.evaluations[count] ||
        (!proven && (is_fault(reason) || reason == Reason::forfeit || reason == Reason::ruling))) {
        return std::nullopt;
    }
    const double chance = record.evaluations[count]->win_rate;
    const bool wins = proven ? proven == colour_of(game.seat) : game.is_won();
    if (wins ? chance >= 0.5 : chance <= 0.5) {
        return std::nullopt;
    }
    return Misjudgement{count + 1, chance, proven.has_value()};
}

} // namespace

GameMistakes find_mistakes(const OwnGame& game, std::int64_t work, bool all_moves) {
    const GameRecord& record = game.record;
    const GameReview review = review_game(record, work);
    const Colour own = colour_of(game.seat);
    GameMistakes found{.was_lost_while_winning = !game.is_won() && review.was_lost_while_winning()};
    for (std::size_t count = record.opening_length; count < record.moves.size(); ++count) {
        if (chooser_of(record.rules, count) != game.seat) {
            continue;
        }
        if (const auto wrong = misjudgement_at(game, review, count);
            wrong &&
            (!found.worst_misjudgement || wrong->error() > found.worst_misjudgement->error())) {
            found.worst_misjudgement = wrong;
        }
        const ReviewedPosition& before = review.positions[count];
        const std::optional<Colour> after = review.positions[count + 1].winner;
        if (before.winner != own || !after) {
            continue;
        }
        const std::size_t phase = phase_names.size() * count / record.moves.size();
        found.thrown[phase].add(after != own);
        if (after != own) {
            const Game position(record.rules, std::span(record.moves).first(count));
            found.mistakes.push_back({count + 1, phase,
                                      all_moves || !before.winning_move
                                          ? proven_wins(position, before.winning_move, work)
                                          : std::vector{*before.winning_move}});
        }
    }
    return found;
}

} // namespace hexarena
