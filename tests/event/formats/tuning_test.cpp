#include <array>
#include <cmath>

#include <nlohmann/json.hpp>

#include "tests/event/formats/landscapes.hpp"
#include "tests/support/harness.hpp"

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
    SimulatedTuning format = tuning_format(0, 4000);
    format.parameters = R"({"name": "depth", "min": 0, "max": 4, "start": 0, "integer": true},
        {"name": "on", "min": 0, "max": 1, "start": 0, "integer": true},
        {"name": "rate", "min": 1e-6, "max": 1, "start": 0.1, "log": true})";
    const auto found = tune(format, [](const Values& x) {
        EXPECT_EQ(x[0], std::round(x[0]));
        EXPECT_TRUE(x[0] >= 0 && x[0] <= 4 && (x[1] == 0 || x[1] == 1) && x[2] >= 1e-6 &&
                    x[2] <= 1);
        return 40 * std::pow(x[0] - 3, 2) - 60 * x[1] + 30 * std::pow(std::log10(x[2]) + 4, 2);
    });
    EXPECT_EQ(best_in(found)[0], 3);
    EXPECT_EQ(best_in(found)[1], 1);
    EXPECT_THAT(found.at("at_end"), Not(Contains("on")));
    EXPECT_NEAR(std::log10(best_in(found)[2]), -4, 0.3);
}

TEST(Tuning, WarnsOfAParameterAtItsEndOrWithoutEffect) {
    constexpr int runs = 40;
    std::array<int, 4> at_end{};
    std::array<int, 4> idle{};
    for (int seed = 1; seed <= runs; ++seed) {
        const auto found = tune(tuning_format(4, 2000, seed), [](const Values& x) {
            return -200 * x[0] + 900 * std::pow(x[2] - 0.5, 2) + 900 * std::pow(x[3] - 0.25, 2);
        });
        for (std::size_t index = 0; index < idle.size(); ++index) {
            const auto count_in = [&](const char* key) {
                return std::count(found.at(key).begin(), found.at(key).end(),
                                  fmt::format("p{}", index));
            };
            at_end[index] += static_cast<int>(count_in("at_end"));
            idle[index] += static_cast<int>(count_in("hardly_matters"));
        }
    }
    using testing::_, testing::Ge, testing::Le;
    EXPECT_THAT(at_end, ElementsAre(Ge(36), _, 0, 0));
    EXPECT_THAT(idle, ElementsAre(Le(2), Ge(30), 0, 0));
}

TEST(Tuning, RecommendsTheSameFromItsLedgerAlone) {
    SimulatedTuning format = tuning_format(2, 2000);
    format.terms.games_at_once = 16;
    Schedule running = format.schedule(with_players(4));
    play_tuning(running, format, standard_landscapes()[0].regret, 701);
    Schedule resumed = tuning_format(2, 2000, 7).schedule(running.ledger());
    resumed.replan();
    const Values best = best_in(findings_of(running));
    EXPECT_EQ(best_in(findings_of(resumed)), best);
    nlohmann::ordered_json page;
    running.format()->add_to_page({running, {}}, page);
    EXPECT_DOUBLE_EQ(page["tuning"]["parameters"][1]["path"].back().get<double>(), best[1]);
    EXPECT_EQ(resumed.ledger().drawn, running.ledger().drawn);
    EXPECT_EQ(resumed.games_left(), 2000 + 20 - 701);
}

TEST(Tuning, ALongerTuningGetsAFinalMatchOfItsOwn) {
    const Regret regret = standard_landscapes()[0].regret;
    Schedule brief = tuning_format(2, 100).schedule(with_players(4));
    play_tuning(brief, tuning_format(2, 100), regret);
    Schedule longer = tuning_format(2, 400).schedule(brief.ledger());
    longer.replan();
    EXPECT_EQ(longer.games_left(), 300 + 20);
    EXPECT_TRUE(findings_of(longer)["gain"].is_null());
    play_tuning(longer, tuning_format(2, 400), regret);
    EXPECT_EQ(longer.games_played(), 400 + 2 * 20);
    EXPECT_EQ(findings_of(longer)["gain"]["pairs"], 10);
    EXPECT_NE(best_in(findings_of(longer)), best_in(findings_of(brief)));
}

TEST(Tuning, GoesOnPastAnAbandonedGameAndKeepsTheValuesThatItHasTested) {
    const SimulatedTuning format = tuning_format(2, 20);
    Schedule schedule = format.schedule(with_players(4));
    schedule.replan();
    const Fixture abandoned = schedule.next().value();
    schedule.abandon(abandoned);
    play_tuning(schedule, format, standard_landscapes()[0].regret);
    EXPECT_EQ(schedule.games_played(), 19 + 20);
    const Values tested = best_in(findings_of(schedule));
    schedule.record(abandoned, Seat::first);
    schedule.replan();
    EXPECT_EQ(best_in(findings_of(schedule)), tested);
    EXPECT_EQ(schedule.games_left(), 0);
}

TEST(Tuning, GoesOnWithoutAnOpponentThatHasLeft) {
    const SimulatedTuning format = tuning_format(2, 800);
    Schedule schedule = format.schedule(with_players(6));
    play_tuning(schedule, format, standard_landscapes()[0].regret, 80);
    schedule.withdraw({4}, WithdrawalTerms::annul);
    play_tuning(schedule, format, standard_landscapes()[0].regret);
    EXPECT_EQ(schedule.games_left(), 0);
    EXPECT_EQ(schedule.ledger().drawn.back().number, 100);
    EXPECT_EQ(findings_of(schedule)["gain"]["pairs"], 10);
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
