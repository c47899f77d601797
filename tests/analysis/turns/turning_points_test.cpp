#include "lib/analysis/review/estimates.hpp"
#include "lib/search/rungs/rungs.hpp"
#include "lib/search/solver.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/random_game.hpp"

namespace hexarena::test {
namespace {

GameRecord eight_moves() {
    return {.rules = {{9, 9}, false}, .moves = parse_moves("a1 a2 a3 a4 a5 a6 a7 a8")};
}

std::vector<std::size_t> numbers_of(const std::vector<TurningPoint>& points) {
    std::vector<std::size_t> numbers(points.size());
    std::ranges::transform(points, numbers.begin(), &TurningPoint::number);
    return numbers;
}

GameReview searched(const GameRecord& record, double seconds, int threads = 1) {
    GameReview review = review_game(record, {});
    estimate_by_search(review, seconds, threads);
    return review;
}

TEST(TurningPoints, AreTheLargestFallsAmongThePlayersOwnChoices) {
    GameRecord record = eight_moves();
    std::vector<MoveEstimate> estimates(8, {0.8, 0.2, parse_move("e5")});
    estimates[0].after = estimates[1].after = estimates[3].after = 0;
    estimates[6] = {0.99, 0.6};
    estimates[7] = {0.4, 0.01};
    const auto picked = [&] { return pick_turning_points(record, {}, estimates); };
    EXPECT_THAT(numbers_of(picked()), ElementsAre(1, 2, 4));
    EXPECT_GT(picked().front().after, 0);
    record.rules.swap = true;
    EXPECT_THAT(numbers_of(picked()), ElementsAre(4, 5, 6));
    record.opening_length = 5;
    EXPECT_THAT(numbers_of(picked()), ElementsAre(6));
}

TEST(TurningPoints, NeverContradictAProof) {
    const std::vector<MoveEstimate> estimates(8, {0.9, 0.1, parse_move("e5")});
    std::vector<PositionProof> proofs(9, {Colour::white});
    EXPECT_THAT(pick_turning_points(eight_moves(), proofs, estimates), IsEmpty());
    proofs[0] = {};
    proofs[2] = {Colour::black, Cell{1, 1}};
    EXPECT_EQ(turning_points_text(pick_turning_points(eight_moves(), proofs, estimates)),
              "1 a1 e5 0.9 0 estimated,2 a2 e5 1 0 proven,3 a3 b2 1 0 proven");
}

TEST(TurningPoints, FromEvaluationsNeedOnePlayersLastingChangeOfMind) {
    const auto named = [](const std::string& evaluations) {
        GameRecord record = eight_moves();
        record.evaluations = parse_evaluations(evaluations);
        return turning_points_text(recorded_turning_points(record));
    };
    EXPECT_EQ(named("0.9 0,0.9 0,0.9 0,0.9 0,0.9 0,0.9 0,0.9 0,0.9 0"), "none");
    EXPECT_EQ(named("-,0.2 0,-,0.2 0 a4 c3,-,0.9 0,-,0.8 0"), "5 a5 c3 0.8 0.2 estimated");
    EXPECT_EQ(named("-,0.2 0,-,0.2 0 a4 c3,-,0.9 0,-,0.2 0"), "none");
    EXPECT_EQ(named("-,0.9 0,-,0.2 0 a4 c3,-,0.9 0,-,0.9 0"), "none");
    EXPECT_EQ(named("-,0.2 0,-,0.2 0 a4 a1,-,0.9 0,-,0.8 0"), "5 a5 - 0.8 0.2 estimated");
    EXPECT_EQ(named("0.8 0,-,0.8 0,-,0.1 0,-,0.1 0,-"), "3 a3 - 0.8 0.1 estimated");
}

TEST(TurningPoints, AreReadBackOnlyWhereTheyFitTheGame) {
    GameRecord record = eight_moves();
    record.turning_points = "0 a1 - 1 0 proven,2 a2 e5 0.75 0 estimated,3 b3 e5 1 0 proven,"
                            "4 a4 e5 nan 0 proven,5 a5,6 a6 - 1 0 proven,9 a9 - 1 0 proven";
    EXPECT_EQ(turning_points_text(recorded_turning_points(record)),
              "2 a2 e5 0.75 0 estimated,6 a6 - 1 0 proven");
}

TEST(Estimates, OfAnEngineMustHoldAfterTheBetterMoveToo) {
    for (const double reply : {0.2, 0.7}) {
        GameReview review = review_game(eight_moves(), {});
        for (std::size_t count = 0; count < review.positions.size(); ++count) {
            review.positions[count].advice = {parse_move("e5"),
                                              chance_for_black(count < 5 ? 0.9 : 0.1, count)};
        }
        estimate_from_advice(review, [&](const Game&) { return Advice{.win_rate = reply}; });
        EXPECT_EQ(turning_points_text(review.turning_points),
                  reply < 0.5 ? "5 a5 e5 0.8 0.1 estimated" : "none");
    }
}

TEST(Estimates, OfOurSearchAreMostlyProvenMistakes) {
    Random random(3);
    int named = 0;
    int right = 0;
    for (int number = 0; number < 30; ++number) {
        Game game(Rules{{6, 6}});
        while (!game.is_over()) {
            game.play(rung_move(7 + number % 4, game, random));
        }
        const GameReview review = searched({.rules = game.rules(), .moves = game.moves()}, 0.1);
        if (!review.turning_points.empty()) {
            const TurningPoint& point = review.turning_points.front();
            Budget budget;
            HexSolver solver(review.game_after(point.number - 1).board());
            const auto wins_with = [&](Move move) {
                return solver.solve_after(point.colour(), move.cell, budget).winner ==
                       point.colour();
            };
            ++named;
            right += wins_with(point.better.value()) && !wins_with(point.played) ? 1 : 0;
        }
    }
    EXPECT_GE(named, 15);
    EXPECT_GE(right, 0.8 * named);
}

TEST(Estimates, OfOurSearchAreLegalUnderAnyRulesAndTheSameOnAnyThreads) {
    Random random(4);
    for (const Rules& rules : {Rules{{4, 7}}, Rules{{1, 1}}, Rules{{5, 5}, false, {.beck = true}},
                               Rules{{5, 5}, true, {.free_sides = true}}}) {
        GameRecord record{.rules = rules, .moves = random_game(rules, random).moves()};
        if (record.moves.size() > 4) {
            record.moves.insert(record.moves.begin() + 3, 2, Move::pass());
        }
        const GameReview review = searched(record, 0.1);
        EXPECT_EQ(review.turning_points, searched(record, 0.1, 3).turning_points);
        for (const TurningPoint& point : review.turning_points) {
            EXPECT_FALSE(review.game_after(point.number - 1).check(point.better.value()));
        }
    }
}

TEST(Estimates, AreNotAttemptedWhereTheyWouldMeanNothing) {
    const std::vector<Move> moves = parse_moves("a1 b2 c3 d4");
    EXPECT_EQ(searched({.rules = {{63, 63}}, .moves = moves}, 9).estimator, Estimator::none);
    EXPECT_EQ(searched({.rules = {{5, 5}, true, {.stones = 6}}, .moves = moves}, 9).estimator,
              Estimator::none);
}

} // namespace
} // namespace hexarena::test
