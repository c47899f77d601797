#include <gtest/gtest.h>

#include "lib/search/sparring/gtp_engine.hpp"
#include "lib/search/sparring/time_plan.hpp"

namespace hexarena::test {
namespace {

TimePlan plan_from(const std::vector<std::string>& settings) {
    return time_settings_arguments(settings);
}

TEST(TimePlan, KnowsTheWaysOfSayingNoClock) {
    EXPECT_FALSE(TimePlan().allowance(100));
    EXPECT_FALSE(plan_from({"300", "2", "0"}).allowance(100));
    EXPECT_FALSE(plan_from({"0", "0", "0"}).allowance(100));
    EXPECT_TRUE(plan_from({"300", "0", "0"}).allowance(100));
}

TEST(TimePlan, LastsAGameThatFillsTheBoardDespiteDelays) {
    constexpr double delay = 0.001;
    for (const TimeTerms terms : {TimeTerms{1}, TimeTerms{1, 0.01}, TimeTerms{60, 0.5}}) {
        TimePlan plan(terms);
        double left = terms.main;
        double used = 0;
        for (int empty = 361; empty > 0; empty -= 2) {
            plan.correct(left, 0);
            const double spent = plan.allowance(empty).value() + delay;
            ASSERT_LT(spent + 0.02, left);
            left += terms.increment - spent;
            used += spent;
        }
        EXPECT_GT(used, 0.7 * terms.main);
    }
}

TEST(TimePlan, KeepsItsOwnAccountOfPeriods) {
    TimePlan plan = plan_from({"0", "10", "5"});
    for (int period = 0; period < 3; ++period) {
        double used = 0;
        for (int move = 0; move < 5; ++move) {
            const double spent = plan.allowance(100).value();
            plan.charge(spent);
            used += spent;
        }
        EXPECT_GT(used, 7);
        EXPECT_LT(used, 9.9);
    }
    EXPECT_LT(plan_from({"0", "0.05", "1"}).allowance(100), 0.015);
}

} // namespace
} // namespace hexarena::test
