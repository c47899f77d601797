#include "lib/analysis/review/game_review.hpp"

#include "lib/search/mcts.hpp"
#include "lib/search/solver.hpp"

namespace hexarena {
namespace {

Game game_after(const GameRecord& record, std::size_t count) {
    return {record.rules, std::span(record.moves).first(count)};
}

double for_black(double movers_chance, const Game& game) {
    return game.colour_to_move() == Colour::black ? movers_chance : 1 - movers_chance;
}

Verdict solve_within(const Game& game, std::int64_t work) {
    Budget budget{.most_work = work};
    return HexSolver(game.board()).solve(game.colour_to_move(), budget);
}

/// A lost position stays lost after any move. A move from a won position may have thrown the win
/// away, which justifies a longer search.
void carry_proofs_forward(GameReview& review, std::int64_t work) {
    for (std::size_t count = 0; count < review.record.moves.size(); ++count) {
        const Colour mover = both_colours[count % 2];
        ReviewedPosition& before = review.positions[count];
        ReviewedPosition& after = review.positions[count + 1];
        if (before.winner == other(mover)) {
            after.winner = before.winner;
        }
        if (before.winner == mover && !after.winner) {
            const Verdict verdict = solve_within(game_after(review.record, count + 1), work);
            after = {verdict.winner, verdict.winning_move};
        }
        if (before.winner == mover && after.winner == other(mover) && !before.winning_move) {
            before.winning_move = solve_within(game_after(review.record, count), work).winning_move;
        }
    }
}

void add_advice(GameReview& review, Advisor& advisor, const std::function<void()>& on_progress) {
    advisor.start_game();
    for (std::size_t count = 0; count < review.positions.size(); ++count) {
        const Game game = game_after(review.record, count);
        ReviewedPosition& position = review.positions[count];
        if (!game.is_over()) {
            position.advice = advisor.advise(game, !position.winner);
        }
        if (position.advice.win_rate) {
            position.black_chance = for_black(*position.advice.win_rate, game);
        }
        on_progress();
    }
}

} // namespace

std::optional<std::size_t> GameReview::proven_from() const {
    if (!positions.back().winner) {
        return std::nullopt;
    }
    std::size_t count = positions.size() - 1;
    while (count > 0 && positions[count - 1].winner == positions.back().winner) {
        --count;
    }
    return count;
}

std::vector<ThrownWin> GameReview::thrown_wins() const {
    std::vector<ThrownWin> thrown;
    for (std::size_t count = 0; count < record.moves.size(); ++count) {
        const Colour mover = both_colours[count % 2];
        if (positions[count].winner == mover && positions[count + 1].winner == other(mover)) {
            thrown.push_back(
                {count + 1, mover, record.moves[count], positions[count].winning_move});
        }
    }
    return thrown;
}

bool GameReview::was_lost_while_winning() const {
    return record.result && positions.back().winner == colour_of(other(record.result->winner));
}

GameReview review_game(const GameRecord& record, std::int64_t work) {
    constexpr int most_failures_in_a_row = 3;
    constexpr int long_search_factor = 5;
    constexpr int short_search_divisor = 100;
    GameReview review{.record = record,
                      .positions = std::vector<ReviewedPosition>(record.moves.size() + 1)};
    int failures = 0;
    for (std::size_t count = review.positions.size(); count-- > 0;) {
        const Game game = game_after(record, count);
        const Colour mover = game.colour_to_move();
        ReviewedPosition& position = review.positions[count];
        position.winner = game.board().winner();
        if (position.winner || !can_be_solved(game)) {
            continue;
        }
        if (count < record.moves.size() && review.positions[count + 1].winner == mover) {
            position.winner = mover;
            continue;
        }
        const Verdict verdict = solve_within(
            game, failures < most_failures_in_a_row ? work : work / short_search_divisor);
        position.winner = verdict.winner;
        position.winning_move = verdict.winning_move;
        failures = verdict.winner ? 0 : failures + 1;
    }
    carry_proofs_forward(review, long_search_factor * work);
    return review;
}

void add_estimates(GameReview& review) {
    constexpr int playouts = 3000;
    Random random(1);
    for (std::size_t count = 0; count < review.positions.size(); ++count) {
        const Game game = game_after(review.record, count);
        ReviewedPosition& position = review.positions[count];
        if (!position.winner && !game.is_over() && is_past_opening_rules(game)) {
            const Position start{game.board(), game.colour_to_move(), game.rules().variant};
            position.black_chance = for_black(
                mcts_search(start, game.board().empty_cells(), playouts, {}, random).win_rate,
                game);
        }
    }
}

ReviewEngine::ReviewEngine(const EngineOptions& options)
    : options_(options), spec_(engine_spec(options)) {
    try {
        start();
    } catch (const PlayerFault& fault) {
        throw Error(describe(fault));
    }
    name_ = engine_->greeting().name.empty() ? spec_.name : engine_->greeting().name;
}

std::optional<std::string> ReviewEngine::advise(GameReview& review,
                                                const std::function<void()>& on_progress) {
    try {
        if (!advisor_) {
            start();
        }
        add_advice(review, *advisor_, on_progress);
        return std::nullopt;
    } catch (const PlayerFault& fault) {
        advisor_.reset();
        return describe(fault);
    }
}

void ReviewEngine::start() {
    engine_.emplace(spec_, options_.seed);
    engine_->greet();
    advisor_.emplace(*engine_, Seconds(options_.move_timeout));
}

std::string ReviewEngine::describe(const PlayerFault& fault) {
    return describe_engine_failure(spec_, fault.what(), engine_->client().error_tail());
}

} // namespace hexarena
