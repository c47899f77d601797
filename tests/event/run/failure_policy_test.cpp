#include <gmock/gmock.h>

#include "lib/base/core/seconds.hpp"
#include "lib/event/run/failure_policy.hpp"
#include "lib/event/schedule/ledger.hpp"
#include "lib/event/terms/game_job.hpp"
#include "lib/game/rules/side.hpp"

namespace hexarena::test {
namespace {

constexpr PerSeat<PlayerId> a_and_b{{0, 1}};
const Encounter their_match{.a = 0, .b = 1};

} // namespace

TEST(FailurePolicy, RestsAnEngineLongerAfterEachFailedStartAndThenGivesUp) {
    FailurePolicy policy({.attempts = 100, .start_delays = {Seconds(1), Seconds(3)}});
    EXPECT_EQ(policy.note_void(1, 0, Seconds(10)).rest, Seconds(1));
    EXPECT_TRUE(policy.has_resting_player(their_match, Seconds(10.5)));
    EXPECT_FALSE(policy.is_due(1, Seconds(10.5)));
    EXPECT_EQ(policy.note_void(2, 0, Seconds(10.5)).rest, std::nullopt)
        << "it was submitted before the rest";
    EXPECT_FALSE(policy.has_resting_player(their_match, Seconds(11)));
    EXPECT_EQ(policy.note_void(1, 0, Seconds(11)).rest, Seconds(3));
    EXPECT_TRUE(policy.note_void(1, 0, Seconds(14)).gives_up_on_engine);
}

TEST(FailurePolicy, AGameThatIsPlayedEndsTheRests) {
    FailurePolicy policy({.start_delays = {Seconds(1)}});
    policy.note_void(1, 0, Seconds(0));
    policy.note_result(1, a_and_b, std::nullopt, true);
    EXPECT_EQ(policy.note_void(2, 0, Seconds(2)).rest, Seconds(1));
}

TEST(FailurePolicy, AbandonsAGameAndStopsTheRunOnlyIfNoEngineIsToBlame) {
    FailurePolicy policy({.attempts = 2, .abandoned_games = 2});
    const auto fail_twice = [&](GameId game, std::optional<PlayerId> unstarted) {
        EXPECT_FALSE(policy.note_void(game, unstarted, {}).abandons_game);
        return policy.note_void(game, unstarted, {});
    };
    EXPECT_TRUE(fail_twice(1, std::nullopt).abandons_game);
    EXPECT_FALSE(fail_twice(2, 1).stops_run);
    EXPECT_THAT(policy.blocked_games(), testing::ElementsAre(testing::Pair(2, 1)));
    EXPECT_TRUE(fail_twice(3, std::nullopt).stops_run);
}

TEST(FailurePolicy, OnlyAGameInWhichAnEngineMovedClearsItsFaults) {
    FailurePolicy policy({.faults_in_a_row = 2});
    EXPECT_FALSE(policy.note_result(1, a_and_b, Seat::first, false));
    EXPECT_FALSE(policy.note_result(2, a_and_b, Seat::second, true));
    EXPECT_FALSE(policy.note_result(3, a_and_b, Seat::first, false));
    EXPECT_TRUE(policy.note_result(4, a_and_b, Seat::second, false));
}

TEST(FailurePolicy, ForgivingEndsASuspensionAndItsDistrust) {
    FailurePolicy policy({});
    policy.distrust(1);
    EXPECT_FALSE(policy.suspend(1));
    EXPECT_TRUE(policy.bars(their_match) && policy.distrusts(their_match));
    policy.forgive(1);
    EXPECT_FALSE(policy.bars(their_match) || policy.distrusts(their_match));
}

} // namespace hexarena::test
