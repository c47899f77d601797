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

TEST(WholeHistory, MarginsHoldDriftingPlayersWhetherOrNotTheyLearn) {
    for (const HistoryConstants& truth : {HistoryConstants{}, {200, 40, 0}}) {
        EXPECT_THAT(coverage_of_last_ratings(300, 15000, truth, 3, Opponents::anyone),
                    AllOf(testing::Gt(0.92), testing::Lt(0.97)))
            << truth.drift << ' ' << truth.learning;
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
