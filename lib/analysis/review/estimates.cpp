#include "lib/analysis/review/estimates.hpp"

#include <algorithm>
#include <utility>

namespace hexarena {
namespace {

std::optional<double> advised_chance(const Advice& advice, Colour mover) {
    return advice.winner ? std::optional(advice.winner == mover ? 1.0 : 0.0) : advice.win_rate;
}

} // namespace

std::vector<MoveEstimate> look_back(GameReview& review, std::span<const Alternative> alternatives) {
    const std::vector<Move>& moves = review.record.moves;
    std::vector<MoveEstimate> estimates(moves.size());
    std::optional<double> played;
    for (std::size_t count = alternatives.size(); count-- > 0;) {
        const Alternative& alternative = alternatives[count];
        std::optional<double> chance = alternative.chance;
        if (played && alternative.move == moves[count]) {
            chance = played;
        } else if (chance) {
            chance = std::max(std::min(*chance, alternative.tested_chance.value_or(1)),
                              played.value_or(0));
        }
        ReviewedPosition& position = review.positions[count];
        position.black_chance = chance && !position.winner
                                    ? std::optional(chance_for_black(*chance, count))
                                    : std::nullopt;
        if (count < moves.size()) {
            estimates[count] = {alternative.move ? chance : std::nullopt, played, alternative.move};
        }
        if (position.winner) {
            chance = position.winner == both_colours[count % 2] ? 1 : 0;
        }
        played = chance ? std::optional(1 - *chance) : std::nullopt;
    }
    return estimates;
}

void estimate_from_advice(GameReview& review, const std::function<Advice(const Game&)>& ask) {
    std::vector<Alternative> alternatives;
    bool has_win_rates = false;
    for (const ReviewedPosition& position : review.positions) {
        const Colour mover = both_colours[alternatives.size() % 2];
        alternatives.push_back({position.advice.move, advised_chance(position.advice, mover)});
        has_win_rates |= position.advice.win_rate.has_value();
    }
    if (!has_win_rates) {
        return;
    }
    const auto needs_test = [&](const TurningPoint& point) {
        return point.before < 1 && !alternatives[point.number - 1].tested_chance;
    };
    // The review stays as it is if the engine fails.
    GameReview draft = review;
    while (true) {
        draft.find_turning_points(look_back(draft, alternatives));
        const auto point = std::ranges::find_if(draft.turning_points, needs_test);
        if (point == draft.turning_points.end()) {
            break;
        }
        Game game = review.game_after(point->number - 1);
        game.play(*point->better);
        const std::optional<double> reply =
            game.is_over() ? std::nullopt : advised_chance(ask(game), game.colour_to_move());
        alternatives[point->number - 1].tested_chance = 1 - reply.value_or(0);
    }
    review = std::move(draft);
    review.estimator = Estimator::engine;
}

void estimate_from_evaluations(GameReview& review) {
    const Evaluations& evaluations = review.record.evaluations;
    for (std::size_t count = 0; count < evaluations.size(); ++count) {
        if (evaluations[count]) {
            review.estimator = Estimator::evaluations;
            if (ReviewedPosition& after = review.positions[count + 1]; !after.winner) {
                after.black_chance = chance_for_black(evaluations[count]->win_rate, count);
            }
        }
    }
    review.find_turning_points(stored_estimates(review.record));
}

} // namespace hexarena
