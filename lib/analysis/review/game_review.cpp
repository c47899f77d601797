#include "lib/analysis/review/game_review.hpp"

#include <algorithm>
#include <iterator>

#include "lib/analysis/review/estimates.hpp"
#include "lib/search/solver.hpp"

namespace hexarena {
namespace {

constexpr int long_search_factor = 5;

/// Solves positions until the steps for one game are used up.
class GameProver {
public:
    explicit GameProver(ProofEffort effort) : left_(effort.each > 0 ? effort.total : 0) {}

    PositionProof solve(const Game& game, std::int64_t work) {
        if (left_ <= 0) {
            return {};
        }
        Budget budget{.most_work = std::min(work, left_)};
        const Verdict verdict = HexSolver(game.board()).solve(game.colour_to_move(), budget);
        left_ -= budget.work;
        return {verdict.winner, verdict.winning_move};
    }

private:
    std::int64_t left_;
};

/// A lost position stays lost after any move. A move from a won position may have thrown the win
/// away, which justifies a longer search.
void carry_proofs_forward(GameReview& review, GameProver& prover, std::int64_t work) {
    for (std::size_t count = 0; count < review.record.moves.size(); ++count) {
        const Colour mover = both_colours[count % 2];
        PositionProof& before = review.positions[count];
        PositionProof& after = review.positions[count + 1];
        if (before.winner == other(mover)) {
            after.winner = before.winner;
        }
        if (before.winner == mover && !after.winner) {
            after = prover.solve(review.game_after(count + 1), work);
        }
        if (before.winner == mover && after.winner == other(mover) && !before.winning_move) {
            before.winning_move = prover.solve(review.game_after(count), work).winning_move;
        }
    }
}

void add_advice(GameReview& review, Advisor& advisor, const std::function<void()>& on_progress) {
    advisor.start_game();
    for (std::size_t count = 0; count < review.positions.size(); ++count) {
        const Game game = review.game_after(count);
        ReviewedPosition& position = review.positions[count];
        if (!game.is_over()) {
            position.advice = advisor.advise(game, !position.winner);
        }
        on_progress();
    }
    estimate_from_advice(review, [&](const Game& game) {
        advisor.start_game();
        try {
            return advisor.advise(game, true);
        } catch (const PlayerFault& fault) {
            if (fault.reason() != Reason::illegal_move) {
                throw;
            }
            // The review shows no move of this position, so only the candidate is given up.
            return Advice{.win_rate = 1};
        }
    });
}

} // namespace

void GameReview::find_turning_points(std::span<const MoveEstimate> estimates) {
    const std::vector<PositionProof> proofs(positions.begin(), positions.end());
    turning_points = pick_turning_points(record, proofs, estimates);
}

Game GameReview::game_after(std::size_t count) const {
    return {record.rules, std::span(record.moves).first(count)};
}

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

std::vector<TurningPoint> GameReview::thrown_wins() const {
    std::vector<TurningPoint> thrown;
    std::ranges::copy_if(turning_points, std::back_inserter(thrown), &TurningPoint::is_proven);
    return thrown;
}

bool GameReview::was_lost_while_winning() const {
    return record.result && positions.back().winner == colour_of(other(record.result->winner));
}

GameReview review_game(const GameRecord& record, ProofEffort effort) {
    constexpr int most_failures_in_a_row = 3;
    constexpr int short_search_divisor = 100;
    GameReview review{.record = record,
                      .positions = std::vector<ReviewedPosition>(record.moves.size() + 1)};
    GameProver prover(effort);
    int failures = 0;
    for (std::size_t count = review.positions.size(); count-- > 0;) {
        const Game game = review.game_after(count);
        const Colour mover = game.colour_to_move();
        PositionProof& position = review.positions[count];
        position.winner = game.board().winner();
        if (position.winner || !can_be_solved(game)) {
            continue;
        }
        if (count < record.moves.size() && review.positions[count + 1].winner == mover) {
            position.winner = mover;
            continue;
        }
        position = prover.solve(game, failures < most_failures_in_a_row
                                          ? effort.each
                                          : effort.each / short_search_divisor);
        failures = position.winner ? 0 : failures + 1;
    }
    carry_proofs_forward(review, prover, long_search_factor * effort.each);
    review.find_turning_points({});
    return review;
}

void check_better_moves(GameReview& review, ProofEffort effort) {
    GameProver prover(effort);
    std::vector<TurningPoint> points;
    for (TurningPoint point : review.turning_points) {
        std::optional<Colour> winner;
        if (!point.is_proven && point.after == 0 && point.better && point.better->is_stone()) {
            Game game = review.game_after(point.number - 1);
            game.play(*point.better);
            winner = game.board().winner();
            if (!winner && can_be_solved(game)) {
                winner = prover.solve(game, long_search_factor * effort.each).winner;
            }
        }
        if (winner == point.colour()) {
            ReviewedPosition& before = review.positions[point.number - 1];
            before = {{winner, point.better->cell}, before.advice};
            point.before = 1;
            point.is_proven = true;
        }
        if (winner != other(point.colour())) {
            points.push_back(point);
        }
    }
    review.turning_points = std::move(points);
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
