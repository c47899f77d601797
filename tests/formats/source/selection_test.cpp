#include <gtest/gtest.h>

#include "formats/source/source_options.hpp"
#include "lib/base/core/error.hpp"
#include "tests/game/record/club_game.hpp"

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

TEST(Selection, Excludes) {
    EXPECT_FALSE((Selection{.players = {"bo"}, .not_players = {"ada*"}}.matches(club_game())));
    EXPECT_FALSE(Selection{.not_events = {"night"}}.matches(club_game()));
    EXPECT_TRUE((Selection{.not_players = {"ada"}, .not_events = {"league"}}.matches(club_game())));
}

TEST(Selection, FindsAPositionByAnyOrderAndInEitherRotation) {
    const auto reaches = [](const char* game, const char* position, BoardSize size = {5, 5}) {
        return Selection{.positions = {parse_moves(position)}}.matches(
            {.rules = {.size = size}, .moves = parse_moves(game)});
    };
    EXPECT_TRUE(reaches("a1 b2 c2 d1 e5", "c2 d1 a1 b2"));
    EXPECT_TRUE(reaches("e5 d4 c4", "c2 b2 a1"));
    EXPECT_TRUE(reaches("c2 swap a1", "c2"));
    EXPECT_TRUE(reaches("c2 swap a1 e5", "a1 b3"));
    EXPECT_TRUE(reaches("a1 swap", "e3 swap", {5, 3}));
    EXPECT_FALSE(reaches("a1 b2", "b2 a1")) << "the colours differ";
    EXPECT_FALSE(reaches("a1 c3 c2 b2", "a1 b2")) << "other stones came between";
    EXPECT_FALSE(reaches("a1 d4", "a1 b2")) << "only one stone is rotated";
    EXPECT_FALSE(reaches("a1", "a1 b2"));
}

TEST(Selection, RefusesNonsense) {
    EXPECT_THROW(Selection{.positions = {parse_moves("a1 a1")}}.validate(), UsageError);
    EXPECT_THROW(Selection{.since = "5/3/24"}.validate(), UsageError);
    EXPECT_THROW(Selection{.results = {"draw"}}.validate(), UsageError);
}

} // namespace
} // namespace hexarena
