#include <gtest/gtest.h>

#include "lib/base/core/error.hpp"
#include "lib/game/play/clock.hpp"

namespace hexarena {

TEST(TimeControl, ReadsAndWritesEveryForm) {
    for (const char* text : {"none", "300", "60+0.5", "5/move", "600+30/move", "600+30/5"}) {
        EXPECT_EQ(to_string(parse_time_control(text)), text);
    }
    EXPECT_EQ(parse_time_control("600+30/5"),
              (TimeControl{Seconds(600), Seconds(0), Seconds(30), 5}));
    for (const char* text :
         {"", "0", "-5", "0+1", "nan", "inf", "1+", "a+b", "5/0", "5/1+2", "1:30"}) {
        EXPECT_THROW(parse_time_control(text), UsageError) << text;
    }
}

TEST(TimeControl, AByoyomiPeriodOfNoTimeIsSuddenDeath) {
    EXPECT_EQ(parse_time_control("60+0/3"), parse_time_control("60"));
    EXPECT_THROW(parse_time_control("60+0/0"), UsageError);
}

TEST(Clock, AddsTheIncrementAfterTheMove) {
    Clock clock(parse_time_control("10+2"));
    EXPECT_EQ(clock.allowance(), Seconds(10));
    clock.charge(Seconds(3));
    EXPECT_EQ(clock.allowance(), Seconds(9));
}

TEST(Clock, AFixedTimeAMoveCannotBeSaved) {
    Clock clock(parse_time_control("5/move"));
    clock.charge(Seconds(1));
    EXPECT_EQ(clock.allowance(), Seconds(5));
    EXPECT_EQ(clock.moves_due(), 1);
}

TEST(Clock, ByoyomiTakesWhatMainTimeLacksAndRenewsAfterItsMoves) {
    Clock clock(parse_time_control("10+6/2"));
    EXPECT_EQ(clock.allowance(), Seconds(16));
    EXPECT_EQ(clock.moves_due(), 0);
    clock.charge(Seconds(12));
    EXPECT_EQ(clock.allowance(), Seconds(4));
    EXPECT_EQ(clock.moves_due(), 1);
    clock.charge(Seconds(3));
    EXPECT_EQ(clock.shown(), Seconds(6));
    EXPECT_EQ(clock.moves_due(), 2);
}

} // namespace hexarena
