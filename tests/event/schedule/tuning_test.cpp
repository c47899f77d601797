#include <array>

#include <gmock/gmock.h>

#include "tests/event/schedule/landscapes.hpp"

namespace hexarena::test {
namespace {

class TuningTargets : public testing::TestWithParam<int> {};

TEST_P(TuningTargets, AreMetAlsoWith64GamesOutstanding) {
    constexpr std::array after_2000{1.5, 7.0, 2.0, 7.0};
    constexpr std::array after_10000{0.6, 2.5, 1.0, 3.2};
    const Landscape landscape = standard_landscapes()[GetParam()];
    EXPECT_LE(mean_regret(landscape, 2000, 1, 20), after_2000[GetParam()]);
    EXPECT_LE(mean_regret(landscape, 10'000, 1, 20), after_10000[GetParam()]);
    EXPECT_LE(mean_regret(landscape, 2000, 64, 20), 1.5 * after_2000[GetParam()]);
    EXPECT_LE(mean_regret(landscape, 10'000, 64, 20), 1.5 * after_10000[GetParam()]);
}

INSTANTIATE_TEST_SUITE_P(Landscape, TuningTargets, testing::Range(0, 4));

TEST(Tuning, NarrowsItsProbesOnSteepGround) {
    EXPECT_LE(mean_regret({"", 3, skew({0.2, 0.6, 0.8}, {8000, 5000, 3000}, -4)}, 2000, 4, 10), 4);
}

TEST(Tuning, LearnsFromFixedOpponents) {
    EXPECT_LE(mean_regret(standard_landscapes()[0], 4000, 8, 10, 2), 4);
}

TEST(Tuning, FindsWholeAndLogarithmicValuesAndTriesOnlyThose) {
    FormatSettings format = tuning_format(0, 4000);
    format.tune.parameters = {{.name = "depth", .min = 0, .max = 4, .start = 0, .integer = true},
                              {.name = "on", .min = 0, .max = 1, .start = 0, .integer = true},
                              {.name = "rate", .min = 1e-6, .max = 1, .start = 0.1, .log = true}};
    const auto values = tuned_values(format, [](const Values& x) {
        EXPECT_EQ(x[0], std::round(x[0]));
        EXPECT_TRUE(x[0] >= 0 && x[0] <= 4 && (x[1] == 0 || x[1] == 1) && x[2] >= 1e-6 &&
                    x[2] <= 1);
        return 40 * std::pow(x[0] - 3, 2) - 60 * x[1] + 30 * std::pow(std::log10(x[2]) + 4, 2);
    });
    EXPECT_EQ(values[0].best, 3);
    EXPECT_EQ(values[1].best, 1);
    EXPECT_FALSE(values[1].is_at_end);
    EXPECT_NEAR(std::log10(values[2].best), -4, 0.3);
}

TEST(Tuning, WarnsOfAParameterAtItsEndOrWithoutEffect) {
    constexpr int runs = 40;
    std::array<int, 4> at_end{};
    std::array<int, 4> idle{};
    for (int seed = 1; seed <= runs; ++seed) {
        const auto values = tuned_values(tuning_format(4, 2000, seed), [](const Values& x) {
            return -200 * x[0] + 900 * std::pow(x[2] - 0.5, 2) + 900 * std::pow(x[3] - 0.25, 2);
        });
        for (std::size_t index = 0; index < values.size(); ++index) {
            at_end[index] += values[index].is_at_end ? 1 : 0;
            idle[index] += values[index].hardly_matters ? 1 : 0;
        }
    }
    using testing::_, testing::Ge, testing::Le;
    EXPECT_THAT(at_end, testing::ElementsAre(Ge(36), _, 0, 0));
    EXPECT_THAT(idle, testing::ElementsAre(Le(2), Ge(30), 0, 0));
}

TEST(Tuning, RecommendsTheSameFromItsLedgerAlone) {
    FormatSettings format = tuning_format(2, 2000);
    format.least_batch = 16;
    Schedule running(with_players(4), format);
    play_tuning(running, format, standard_landscapes()[0].regret, 701);
    Schedule resumed(running.ledger(), tuning_format(2, 2000, 7));
    resumed.replan();
    const Values best = best_values(running.plan().tuning->values);
    EXPECT_EQ(best_values(resumed.plan().tuning->values), best);
    EXPECT_EQ(tuning_path(running.ledger(), format.tune, 50).back().second, best);
    EXPECT_EQ(resumed.ledger().probes, running.ledger().probes);
    EXPECT_EQ(resumed.games_left(), 2000 + 20 - 701);
}

TEST(Tuning, ALongerTuningGetsAFinalMatchOfItsOwn) {
    const Regret regret = standard_landscapes()[0].regret;
    Schedule brief(with_players(4), tuning_format(2, 100));
    play_tuning(brief, tuning_format(2, 100), regret);
    Schedule longer(brief.ledger(), tuning_format(2, 400));
    longer.replan();
    EXPECT_EQ(longer.games_left(), 300 + 20);
    EXPECT_EQ(longer.plan().tuning->final_pairs.total(), 0);
    play_tuning(longer, tuning_format(2, 400), regret);
    EXPECT_EQ(longer.games_played(), 400 + 2 * 20);
    EXPECT_EQ(longer.plan().tuning->final_pairs.total(), 10);
    EXPECT_NE(longer.ledger().tuned_values.at(200), longer.ledger().tuned_values.at(50));
}

TEST(Tuning, GoesOnPastAnAbandonedGameAndKeepsTheValuesThatItHasTested) {
    const FormatSettings format = tuning_format(2, 20);
    Schedule schedule(with_players(4), format);
    schedule.replan();
    const Fixture abandoned = schedule.next().value();
    schedule.abandon(abandoned);
    play_tuning(schedule, format, standard_landscapes()[0].regret);
    EXPECT_EQ(schedule.games_played(), 19 + 20);
    const Values tested = best_values(schedule.plan().tuning->values);
    schedule.record(abandoned, Seat::first);
    schedule.replan();
    EXPECT_EQ(best_values(schedule.plan().tuning->values), tested);
    EXPECT_EQ(schedule.games_left(), 0);
}

TEST(Tuning, GoesOnWithoutAnOpponentThatHasLeft) {
    const FormatSettings format = tuning_format(2, 800);
    Schedule schedule(with_players(6), format);
    play_tuning(schedule, format, standard_landscapes()[0].regret, 80);
    schedule.withdraw({4}, WithdrawalTerms::annul);
    play_tuning(schedule, format, standard_landscapes()[0].regret);
    EXPECT_EQ(schedule.games_left(), 0);
    EXPECT_EQ(schedule.ledger().probes.size(), 100U);
    EXPECT_EQ(schedule.plan().tuning->final_pairs.total(), 10);
}

TEST(TunedParameters, AreWrittenAsPlainDecimals) {
    const TunedParameter rate{.min = 1e-8, .max = 1e8, .log = true};
    EXPECT_EQ(parameter_text(rate.value_at(0)), "0.00000001");
    EXPECT_EQ(parameter_text(rate.value_at(1)), "100000000");
    EXPECT_EQ(parameter_text(TunedParameter{.min = -1, .max = 1}.value_at(0.49999)), "0");
    EXPECT_EQ(parameter_text(TunedParameter{.min = 0, .max = 2}.value_at(1.0 / 3)), "0.667");
}

} // namespace
} // namespace hexarena::test
