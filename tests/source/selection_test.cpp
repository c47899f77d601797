#include <gtest/gtest.h>

#include "lib/core/error.hpp"
#include "lib/record/identity.hpp"
#include "lib/source/source_options.hpp"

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

TEST(Selection, TakesAGameThatMeetsEveryCondition) {
    for (const Selection& selection :
         std::vector<Selection>{{},
                                {.players = {"x", "bo"}},
                                {.players = {"ada [bot]"}},
                                {.players = {"A*"}},
                                {.size = BoardSize{5, 4}},
                                {.events = {"NIGHT"}},
                                {.since = "2024", .until = "2024"},
                                {.since = "2024-03-05", .until = "2024-03"},
                                {.results = {"second"}},
                                {.results = {"time"}},
                                {.results = {"decided"}},
                                {.least_moves = 3}}) {
        EXPECT_TRUE(selection.matches(club_game()));
    }
}

TEST(Selection, LeavesAGameThatFailsOne) {
    for (const Selection& selection :
         std::vector<Selection>{{.players = {"Ada"}},
                                {.players = {"Bo"}, .size = BoardSize{4, 5}},
                                {.events = {"league"}},
                                {.since = "2024-03-06"},
                                {.until = "2024-02"},
                                {.results = {"first", "unfinished"}},
                                {.least_moves = 4}}) {
        EXPECT_FALSE(selection.matches(club_game()));
    }
    EXPECT_FALSE(Selection{.until = "2024"}.matches({}));
}

TEST(Selection, RefusesNonsense) {
    EXPECT_THROW(Selection{.since = "5/3/24"}.validate(), UsageError);
    EXPECT_THROW(Selection{.results = {"draw"}}.validate(), UsageError);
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
