
#include <gtest/gtest.h>

#include "lib/game/record/identity.hpp"
#include "tests/game/record/club_game.hpp"

namespace hexarena {
namespace {

TEST(Identity, TellsARepeatedGameFromARepeatedRecord) {
    GameRecord again = club_game();
    again.seconds = {1, 2, 3};
    EXPECT_EQ(identity_of(again), identity_of(club_game()));
    again.name = "game 2";
    EXPECT_NE(identity_of(again), identity_of(club_game()));
    again.moves = parse_moves("d4 swap d3");
    EXPECT_EQ(line_of_play(again), line_of_play(club_game()));
    again.moves = parse_moves("d4 swap a3");
    EXPECT_NE(line_of_play(again), line_of_play(club_game()));
}

} // namespace
} // namespace hexarena
