
#include <gtest/gtest.h>

#include "lib/record/identity.hpp"

namespace hexarena {
namespace {

GameRecord club_game() {
    return {.rules = {.size = {5, 4}},
            .players = {{"Ada [bot]", "Bo"}},
            .moves = parse_moves("b1 swap a3"),
            .result = Result{Seat::second, Reason::time},
            .event = "Club night",
            .date = "2024-03-05,06"};
}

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
