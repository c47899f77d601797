#include <gtest/gtest.h>

#include "lib/game/record/conduct.hpp"

namespace hexarena {
namespace {

Conduct conduct_in(const GameRecord& record, Seat seat) {
    Conduct conduct;
    conduct.add(summarise(record), seat);
    return conduct;
}

TEST(Conduct, CountsOnlyWhatAPlayerChose) {
    GameRecord game{.moves = parse_moves("a1 swap b2 c3 d4"),
                    .result = Result{Seat::first, Reason::time},
                    .opening_length = 1,
                    .seconds = {0, 1, 2, 4, 8}};
    EXPECT_EQ(conduct_in(game, Seat::first).moves, 2);
    EXPECT_EQ(conduct_in(game, Seat::first).seconds, 10);
    EXPECT_EQ(conduct_in(game, Seat::first).time_losses(), 0);
    EXPECT_EQ(conduct_in(game, Seat::second).time_losses(), 1);
    EXPECT_EQ(conduct_in(game, Seat::second).swaps, 1);
    game.opening_length = 2;
    EXPECT_EQ(conduct_in(game, Seat::second).swap_chances, 0);
    game.opening_length = 0;
    game.rules.variant.beck = true;
    EXPECT_EQ(conduct_in(game, Seat::second).moves, 3);
    game.seconds.clear();
    EXPECT_EQ(conduct_in(game, Seat::second).moves, 0);
}

} // namespace
} // namespace hexarena
