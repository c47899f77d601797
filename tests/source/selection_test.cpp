#include <gtest/gtest.h>

#include "lib/core/error.hpp"
#include "lib/source/source_options.hpp"
#include "tests/record/club_game.hpp"

namespace hexarena {
namespace {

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

TEST(Selection, AGameDatedByItsMonthMeetsAnyRangeThatOverlapsIt) {
    const GameRecord game{.date = "2024-02"};
    EXPECT_TRUE(Selection{.since = "2024-02-29"}.matches(game));
    EXPECT_TRUE(Selection{.until = "2024-02-01"}.matches(game));
    EXPECT_FALSE(Selection{.since = "2024-03-01"}.matches(game));
    EXPECT_FALSE(Selection{.until = "2024-01-31"}.matches(game));
}

TEST(Selection, RefusesNonsense) {
    EXPECT_THROW(Selection{.since = "5/3/24"}.validate(), UsageError);
    EXPECT_THROW(Selection{.results = {"draw"}}.validate(), UsageError);
}

} // namespace
} // namespace hexarena
