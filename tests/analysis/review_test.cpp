#include "lib/analysis/review/game_review.hpp"
#include "lib/search/solver.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/random_game.hpp"

namespace hexarena::test {
namespace {

GameReview review_of(const Rules& rules, std::string_view moves,
                     std::optional<Result> result = {}) {
    return review_game({.rules = rules, .moves = parse_moves(moves), .result = result},
                       {5'000'000});
}

TEST(Review, FindsTheThrownWinAndTheMoveFromWhichItIsProven) {
    const GameReview review = review_of({{3, 3}, false}, "a2 a3 b2 b3 c1 c2");
    const auto thrown = review.thrown_wins();
    ASSERT_EQ(thrown.size(), 1);
    EXPECT_EQ(thrown[0].colour(), Colour::black);
    EXPECT_EQ(review.proven_from(), thrown[0].number);
    EXPECT_EQ(review.positions[thrown[0].number - 1].winner, Colour::black);
    EXPECT_THAT(review_sgf(review, ""), HasSubstr("BM[2]C[This throws away a proven win: "));
}

TEST(Review, TheSolverSettlesTheBetterMoveOfAnEstimate) {
    const auto checked = [](std::string_view better, std::int64_t effort) {
        GameReview review = review_game({.rules = {{3, 3}, false}, .moves = parse_moves("a1")}, {});
        review.turning_points = {{1, *parse_move("a1"), parse_move(better), 0.7, 0, false}};
        check_better_moves(review, {effort});
        return review;
    };
    EXPECT_THAT(checked("c3", 10'000).turning_points, IsEmpty());
    EXPECT_THAT(checked("b2", 10'000).thrown_wins(), SizeIs(1));
    EXPECT_EQ(checked("b2", 10'000).positions[0].winner, Colour::black);
    EXPECT_THAT(checked("b2", 0).thrown_wins(), IsEmpty());
}

TEST(Review, NoticesResignationInAWonPositionOnly) {
    const Rules rules{{5, 5}};
    EXPECT_EQ(
        describe_needless_loss(review_of(rules, "c3 a1", {{Seat::second, Reason::resignation}})),
        "Black resigned in a won position");
    EXPECT_EQ(describe_needless_loss(review_of(rules, "c3 swap", {{Seat::first, Reason::time}})),
              "White lost on time in a won position");
    EXPECT_FALSE(
        review_of(rules, "c3 a1", {{Seat::first, Reason::resignation}}).was_lost_while_winning());
}

TEST(Review, ClaimsNothingBeforeTheSwapOrInAVariant) {
    EXPECT_EQ(review_of({{3, 3}}, "b2 swap a1").proven_from(), 2);
    EXPECT_TRUE(review_of({{3, 3}}, "b2 swap a1").thrown_wins().empty());
    EXPECT_EQ(review_of({{3, 3}, true, {.free_sides = true}}, "b2 a1").proven_from(), std::nullopt);
}

TEST(Review, EveryValueThatItInfersIsTheSolvers) {
    Random random(5);
    int inferred = 0;
    for (int number = 0; number < 40; ++number) {
        const Game game = random_game({{5, 6}}, random);
        const GameReview review =
            review_game({.rules = game.rules(), .moves = game.moves()}, {10'000});
        for (std::size_t count = 0; count < review.positions.size(); ++count) {
            const Game so_far(game.rules(), std::span(game.moves()).first(count));
            if (Budget budget; review.positions[count].winner) {
                ++inferred;
                ASSERT_EQ(review.positions[count].winner,
                          HexSolver(so_far.board()).solve(so_far.colour_to_move(), budget).winner);
            }
        }
    }
    EXPECT_GT(inferred, 400);
}

TEST(Review, KeepsNamesAsTextInTheGraph) {
    std::vector reviews{review_of({{3, 3}}, "b2 a1")};
    reviews[0].record.players[Seat::first] = "<script>";
    reviews[0].estimator = Estimator::engine;
    EXPECT_THAT(review_graph(reviews, "a&b"),
                AllOf(HasSubstr("&lt;script&gt;"), HasSubstr("a&amp;b")));
}

} // namespace
} // namespace hexarena::test
