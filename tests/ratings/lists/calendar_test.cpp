
#include <gtest/gtest.h>

#include "lib/ratings/lists/calendar.hpp"

namespace hexarena {
namespace {

TEST(Calendar, NamesThePeriodOfADay) {
    EXPECT_EQ(period_label(20240309, Period::day), "2024-03-09");
    EXPECT_EQ(period_label(20240309, Period::week), "2024-W10");
    EXPECT_EQ(period_label(20240309, Period::month), "2024-03");
    EXPECT_EQ(period_label(20240331, Period::quarter), "2024-Q1");
    EXPECT_EQ(period_label(20241001, Period::quarter), "2024-Q4");
    EXPECT_EQ(period_label(20240309, Period::year), "2024");
}

TEST(Calendar, NumbersPeriodsConsecutivelyAcrossANewYear) {
    // 1 January 2024 was a Monday, so every kind of period began on it.
    for (const Period period :
         {Period::day, Period::week, Period::month, Period::quarter, Period::year}) {
        EXPECT_EQ(period_number(20240101, period), period_number(20231231, period) + 1)
            << name_of(period);
    }
    EXPECT_EQ(period_number(20240331, Period::quarter), period_number(20240101, Period::quarter));
}

} // namespace
} // namespace hexarena
