#include <gtest/gtest.h>

#include "lib/search/adjudicator.hpp"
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

} // namespace
} // namespace hexarena::test
