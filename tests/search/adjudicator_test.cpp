#include "lib/search/adjudicator.hpp"
#include "lib/search/solver.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/random_game.hpp"

namespace hexarena::test {
namespace {

std::optional<Seat> ruling(const Rules& rules, std::string_view moves) {
    return Adjudicator().proven_winner(Game(rules, parse_moves(moves)));
}

TEST(Adjudicator, WaitsForTheSwap) {
    const Rules rules{{3, 3}};
    EXPECT_EQ(ruling(rules, ""), std::nullopt);
    EXPECT_EQ(ruling(rules, "b2"), std::nullopt);
    EXPECT_EQ(ruling(rules, "b2 a1"), Seat::first);
    EXPECT_EQ(ruling(rules, "b2 swap"), Seat::second);
    EXPECT_EQ(ruling({{3, 3}, false}, "b2"), Seat::first);
    EXPECT_EQ(ruling({{5, 3}}, "a1 swap"), Seat::second);
}

TEST(Adjudicator, WaitsForBecksFirstStone) {
    const Rules rules{{3, 3}, false, {.beck = true}};
    EXPECT_EQ(ruling(rules, ""), std::nullopt);
    EXPECT_EQ(ruling(rules, "a1"), Seat::second);
}

TEST(Adjudicator, KeepsOutOfWhatTheSolverDoesNotKnow) {
    EXPECT_EQ(ruling({{3, 3}, true, {.free_sides = true}}, "b2 a1"), std::nullopt);
    EXPECT_EQ(ruling({{3, 3}, true, {.stones = 2}}, "b2 a1"), std::nullopt);
    EXPECT_EQ(ruling({{63, 63}}, "b2 a1"), std::nullopt);
}

TEST(Adjudicator, RulesBeforeTheEndAndTheSameEachTime) {
    Random random(4);
    const Adjudicator used;
    for (int number = 0; number < 10; ++number) {
        const Game whole = random_game({{9, 9}}, random);
        Game game(whole.rules());
        while (!used.proven_winner(game)) {
            game.play(whole.moves()[game.moves().size()]);
        }
        EXPECT_FALSE(game.is_over());
        EXPECT_EQ(Adjudicator().proven_winner(game), used.proven_winner(game));
    }
}

TEST(ProportionalAdjudicator, SearchesAsLongAsTheMoveEarned) {
    const Game game({{6, 6}}, parse_moves("a1 f1 b1 f6"));
    ASSERT_EQ(Adjudicator().proven_winner(game), std::nullopt);
    Budget budget;
    const Colour winner = HexSolver(game.board()).solve(Colour::black, budget).winner.value();
    EXPECT_EQ(ProportionalAdjudicator(0.5).proven_winner(game, Seconds(1e4)), seat_of(winner));
    EXPECT_EQ(ProportionalAdjudicator(1e-9).proven_winner(game, Seconds(10)), std::nullopt);
}

TEST(ProportionalAdjudicator, PaysForAnOverrunBySkippingSearches) {
    const Game open({{9, 9}}, parse_moves("a1 a2 b1 a3 c1 a4 d1 a5 e1 a6"));
    const Game decided({{2, 2}}, parse_moves("b1 a1"));
    const Seconds instant(1e-7);
    ProportionalAdjudicator adjudicator(1);
    EXPECT_EQ(ProportionalAdjudicator(adjudicator).proven_winner(decided, instant), Seat::first);
    adjudicator.proven_winner(open, instant);
    EXPECT_EQ(adjudicator.proven_winner(decided, instant), std::nullopt);
    EXPECT_EQ(adjudicator.proven_winner(decided, Seconds(1e4)), Seat::first);
}

} // namespace
} // namespace hexarena::test
