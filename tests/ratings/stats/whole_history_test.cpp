#include <array>
#include <cmath>

#include "lib/base/core/error.hpp"
#include "lib/ratings/stats/whole_history.hpp"
#include "tests/support/drifting_pool.hpp"
#include "tests/support/harness.hpp"

namespace hexarena::test {
namespace {

DriftingPool small_club() {
    Random random(3);
    return {12, 300, 3, {}, random};
}

/// Checks the intervals against anyone, and against people of like strength.
void expect_honest_intervals(int players, int games, const HistoryConstants& truth, int pools,
                             std::array<double, 2> widest_margins) {
    for (const Opponents opponents : {Opponents::anyone, Opponents::by_strength}) {
        Coverage found = coverage_of_last_ratings(players, games, truth, pools, opponents);
        const bool is_by_strength = opponents == Opponents::by_strength;
        EXPECT_GT(found.share(), 0.93) << is_by_strength;
        EXPECT_LT(found.median_margin(), widest_margins[is_by_strength ? 1 : 0]) << is_by_strength;
    }
}

TEST(WholeHistory, IntervalsHoldUsualPeopleWhetherOrNotTheyLearn) {
    expect_honest_intervals(300, 3000, {}, 3, {259, 250});
    expect_honest_intervals(300, 3000, {200, 40, 0}, 3, {259, 250});
}

TEST(WholeHistory, IntervalsHoldPeopleWhoDifferAndDriftMore) {
    expect_honest_intervals(300, 3000, {300, 80, 0}, 12, {334, 309});
}

TEST(WholeHistory, IntervalsHoldPeopleWhoDifferAndDriftFarMore) {
    expect_honest_intervals(300, 3000, {400, 120, 0}, 12, {419, 390});
}

TEST(WholeHistory, IntervalsHoldASmallClub) {
    expect_honest_intervals(20, 400, {300, 80, 0}, 150, {259, 240});
}

TEST(WholeHistory, IntervalsHoldPeopleWhoPlayMuch) {
    expect_honest_intervals(300, 30'000, {300, 80, 0}, 4, {165, 155});
}

TEST(WholeHistory, TheRatingsDoNotDependOnWhetherTheyHaveIntervals) {
    const DriftingPool pool = small_club();
    const Fit with = fit_whole_history(12, pool.games, {}).fit;
    const Fit without = fit_whole_history(12, pool.games, {.errors = ErrorMethod::none}).fit;
    for (int player = 0; player < 12; ++player) {
        EXPECT_EQ(with.ratings[player].elo, without.ratings[player].elo);
        EXPECT_LT(with.ratings[player].low, with.ratings[player].elo);
        EXPECT_GT(with.ratings[player].high, with.ratings[player].elo);
    }
}

TEST(WholeHistory, ComesNearTheTrueConstantsAndAdvantage) {
    Random random(1);
    const DriftingPool pool(400, 60'000, 8, {300, 80, 20}, random);
    const WholeHistory history = fit_whole_history(400, pool.games, {.errors = ErrorMethod::none});
    EXPECT_NEAR(history.constants.spread, 300, 40);
    EXPECT_NEAR(history.constants.drift, 80, 12);
    EXPECT_NEAR(history.constants.learning, 20, 15);
    EXPECT_NEAR(history.fit.advantage.elo, 30, 6);
}

TEST(WholeHistory, SampledErrorsAgreeWithExactOnes) {
    const DriftingPool pool = small_club();
    for (const std::vector<Anchor>& anchors : {std::vector<Anchor>(), {{3, {1500, 0}}}}) {
        const auto fit_with = [&](ErrorMethod errors) {
            return fit_whole_history(12, pool.games, {.anchors = anchors, .errors = errors}).fit;
        };
        const Fit exact = fit_with(ErrorMethod::exact);
        const Fit sampled = fit_with(ErrorMethod::sampled);
        for (int player = 0; player < 12; ++player) {
            EXPECT_NEAR(sampled.ratings[player].se, exact.ratings[player].se,
                        0.1 * exact.ratings[player].se + 1e-3);
        }
    }
}

TEST(WholeHistory, AnAnchorOnlySetsTheLevel) {
    const DriftingPool pool = small_club();
    const Fit plain = fit_whole_history(12, pool.games, {}).fit;
    const Fit anchored = fit_whole_history(12, pool.games, {.anchors = {{3, {1500, 0}}}}).fit;
    const Estimate lead = plain.difference(5, 3).value();
    EXPECT_NEAR(anchored.ratings[5].elo, 1500 + lead.elo, 1e-6);
    EXPECT_NEAR(anchored.ratings[5].se, lead.se, 0.01);
    EXPECT_NEAR(anchored.ratings[5].high, 1500 + lead.high, 0.05);
    EXPECT_THROW(fit_whole_history(12, pool.games, {.anchors = {{3, {}}, {4, {}}}}), UsageError);
}

TEST(WholeHistory, TheOrderOfTheGamesDoesNotMatter) {
    DriftingPool pool = small_club();
    const Fit before = fit_whole_history(12, pool.games, {}).fit;
    Random(1).shuffle(pool.games);
    const Fit after = fit_whole_history(12, pool.games, {}).fit;
    for (int player = 0; player < 12; ++player) {
        EXPECT_NEAR(after.ratings[player].elo, before.ratings[player].elo, 0.01);
    }
}

TEST(WholeHistory, FollowsAPlayerWhoOvertakesAnother) {
    std::vector<TimedGame> games;
    for (int game = 0; game < 600; ++game) {
        const int month = game / 10;
        const int winner = (game % 5 == 0) == (month < 30) ? 0 : 1;
        games.push_back(
            {game % 2, 1 - game % 2, winner == game % 2 ? 1.0F : 0.0F, month, 1.0 * game});
    }
    const std::vector<MonthlyRating> months = fit_whole_history(2, games, {}).months[0];
    ASSERT_EQ(months.size(), 60U);
    EXPECT_GT(months.back().rating.elo, 90);
    EXPECT_LT(months.front().rating.elo, months.back().rating.elo - 100);
}

TEST(WholeHistory, OneSidedResultsAndSeparateGroupsStayFinite) {
    std::vector<TimedGame> games(5000, {0, 1, 1, 0, 0});
    games.push_back({2, 3, 0, 900, 1});
    const Fit fit = fit_whole_history(4, games, {}).fit;
    EXPECT_EQ(fit.groups, 2);
    EXPECT_FALSE(fit.advantage_fitted);
    EXPECT_THAT(fit.ratings[0].elo, AllOf(testing::Gt(400), testing::Lt(1500)));
    EXPECT_NEAR(fit.ratings[2].elo, -fit.ratings[3].elo, 1e-6);
    EXPECT_TRUE(std::isfinite(fit.ratings[3].se));
}

} // namespace
} // namespace hexarena::test
