#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "lib/base/core/error.hpp"
#include "lib/ratings/stats/connectivity.hpp"
#include "lib/ratings/stats/elo.hpp"
#include "lib/ratings/stats/fit.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/simulated_pool.hpp"

namespace hexarena {
namespace {

double elo_of_odds(double odds) {
    return 400 * std::log10(odds);
}

/// Adds a match in which each has the first seat in half of the games and of the wins.
void add_match(Tally& tally, int a, int b, double a_wins, double b_wins) {
    tally.matchups.push_back({a, b, (a_wins + b_wins) / 2, a_wins / 2});
    tally.matchups.push_back({b, a, (a_wins + b_wins) / 2, b_wins / 2});
}

Tally match_of(double a_wins, double b_wins) {
    Tally tally{2};
    add_match(tally, 0, 1, a_wins, b_wins);
    return tally;
}

TEST(Fit, AMatchHasItsClosedForm) {
    const Fit fit = fit_ratings({2, {{0, 1, 100, 80}, {1, 0, 100, 40}}}, {.prior = 0});
    const double se = elo_per_logit * std::sqrt(1 / 16.0 + 1 / 24.0) / 2;
    EXPECT_NEAR(fit.difference(0, 1)->elo, (elo_of_odds(4) - elo_of_odds(4 / 6.0)) / 2, 1e-4);
    EXPECT_NEAR(fit.advantage.elo, (elo_of_odds(4) + elo_of_odds(4 / 6.0)) / 2, 1e-4);
    EXPECT_NEAR(fit.difference(0, 1)->se, se, 1e-4);
    EXPECT_NEAR(fit.advantage.se, se, 1e-4);
    EXPECT_NEAR(fit.ratings[0].se, se / 2, 1e-4);
    EXPECT_NEAR(fit.ratings[0].elo + fit.ratings[1].elo, 0, 1e-9);
    EXPECT_NEAR(superiority({1.959964, 1}), 0.975, 1e-6);
}

TEST(Fit, EveryPlayerScoresAsExpectedAtTheMaximum) {
    Random random(1);
    const auto pool = test::SimulatedPool::normal(700, random);
    const Tally tally = pool.play_neighbours(50'000, 4, random);
    const Fit fit = fit_ratings(tally, {.prior = 0, .errors = ErrorMethod::none});
    std::vector<double> surplus(tally.players + 1);
    for (const auto [first, second, games, wins, has_seats] : tally.matchups) {
        const double over = wins - expected_score(fit.ratings[first].elo - fit.ratings[second].elo +
                                                  fit.advantage.elo);
        surplus[first] += over;
        surplus[second] -= over;
        surplus.back() += over;
    }
    for (const double over : surplus) {
        EXPECT_NEAR(over, 0, 1e-4);
    }
}

TEST(Fit, ThePriorAddsOneDrawForEachPlayer) {
    EXPECT_NEAR(fit_ratings(match_of(60, 40)).difference(0, 1)->elo, elo_of_odds(61 / 41.0), 1e-3);
    EXPECT_NEAR(fit_ratings(match_of(60, 40), {.prior = 5}).difference(0, 1)->elo,
                elo_of_odds(65 / 45.0), 1e-3);
}

TEST(Fit, AChallengerIsNotDraggedDownByTheDrawsOfItsOpponents) {
    Tally tally{21};
    for (int opponent = 1; opponent <= 20; ++opponent) {
        add_match(tally, 0, opponent, opponent <= 4 ? 1 : 2, opponent <= 4 ? 1 : 0);
    }
    // Against opponents known to be equal, 36-4 is a lead of 382, and 364 over the mean of all.
    const Rating challenger = fit_ratings(tally).ratings[0];
    EXPECT_NEAR(challenger.elo, 364, 35);
    EXPECT_GT(challenger.high - challenger.elo, 1.2 * (challenger.elo - challenger.low));
    EXPECT_GT(challenger.low, 150);

    const Fit anchored = fit_ratings(tally, {.anchors = {{0, {2000, 0}}}});
    EXPECT_NEAR(anchored.difference(0, 7)->high, fit_ratings(tally).difference(0, 7)->high, 1);
    EXPECT_NEAR(anchored.ratings[7].low, 2000 - anchored.difference(0, 7)->high, 1e-3);
}

TEST(Fit, IntervalsDoNotDependOnHowPlayersAreNumbered) {
    Random random(4);
    const Tally tally = test::SimulatedPool::normal(60, random).play_neighbours(100, 30, random);
    std::vector<int> numbers(tally.players);
    std::iota(numbers.begin(), numbers.end(), 0);
    random.shuffle(numbers);
    const Fit fit = fit_ratings(tally);
    const Fit shuffled = fit_ratings(renumbered(tally, numbers));
    for (const Matchup& game : tally.matchups) {
        const Rating& rating = shuffled.ratings[numbers[game.first]];
        EXPECT_NEAR(rating.elo, fit.ratings[game.first].elo, 1e-3);
        EXPECT_NEAR(rating.low, fit.ratings[game.first].low, 1e-3);
        EXPECT_NEAR(rating.high, fit.ratings[game.first].high, 1e-3);
    }
}

TEST(Fit, SuperiorityAgreesWithTheInterval) {
    EXPECT_NEAR(superiority({100, 20, 0, 400}), 0.975, 1e-9);
    EXPECT_NEAR(superiority({-100, 20, -400, 0}), 0.025, 1e-9);
    const Estimate plain = *fit_ratings(match_of(36, 4), {.prior = 0}).difference(0, 1);
    EXPECT_NEAR(plain.high - plain.elo, errors_in_margin * plain.se, 1e-6);
    EXPECT_NEAR(plain.elo - plain.low, errors_in_margin * plain.se, 1e-6);
}

TEST(Fit, TheAdvantageMayBeFixedOrHidden) {
    const Tally one_seating{2, {{0, 1, 100, 75}}};
    const Fit hidden = fit_ratings(one_seating, {.prior = 0});
    EXPECT_FALSE(hidden.advantage_fitted);
    EXPECT_NEAR(hidden.difference(0, 1)->elo, elo_of_odds(3), 1e-3);
    const Fit fixed = fit_ratings(one_seating, {.prior = 0, .advantage = 50});
    EXPECT_NEAR(fixed.difference(0, 1)->elo, elo_of_odds(3) - 50, 1e-3);
    EXPECT_EQ(fixed.advantage.se, 0);

    EXPECT_FALSE(reveals_advantage({4, {{0, 1, 1}, {2, 3, 1}, {0, 2, 1}, {1, 3, 1}}}));
    EXPECT_TRUE(reveals_advantage({3, {{0, 1, 1}, {1, 2, 1}, {0, 2, 1}}}));
}

TEST(Fit, APerfectScoreIsABoundAndMovesNobodyElse) {
    Tally tally = match_of(30, 10);
    tally.players = 4;
    add_match(tally, 2, 1, 6, 0);
    add_match(tally, 2, 0, 2, 0);
    add_match(tally, 3, 1, 0, 6);
    const Fit fit = fit_ratings(tally, {.prior = 0});
    EXPECT_EQ(fit.prior, 0);
    EXPECT_NEAR(fit.difference(0, 1)->elo, elo_of_odds(3), 1e-2);
    EXPECT_EQ(fit.ratings[0].bound, Bound::none);
    EXPECT_EQ(fit.ratings[2].bound, Bound::at_least);
    EXPECT_EQ(fit.ratings[3].bound, Bound::at_most);
    EXPECT_GT(fit.ratings[2].elo, fit.ratings[0].elo);
    EXPECT_NEAR(fit_ratings(match_of(6, 0)).difference(0, 1)->elo, elo_of_odds(7), 1e-2);
}

TEST(Fit, AStronglyConnectedComponentThatNeverLostIsBoundedToo) {
    Tally tally{5};
    add_match(tally, 0, 1, 500, 500);
    add_match(tally, 2, 3, 500, 500);
    add_match(tally, 3, 4, 500, 500);
    add_match(tally, 0, 2, 10, 0);
    const Fit fit = fit_ratings(tally);
    EXPECT_EQ(fit.ratings[1].bound, Bound::at_least);
    EXPECT_EQ(fit.ratings[2].bound, Bound::none);
    EXPECT_NEAR(fit.difference(0, 2)->elo, elo_of_odds(11), 1e-2);
}

TEST(Fit, FallsBackOnThePriorWhenOneSeatAlwaysWins) {
    for (const double second_score : {10.0, 6.0}) {
        const Fit fit = fit_ratings({2, {{0, 1, 10, 10}, {1, 0, 10, second_score}}}, {.prior = 0});
        EXPECT_EQ(fit.prior, default_prior);
        EXPECT_LT(fit.advantage.elo, 800);
    }
}

TEST(Fit, GroupsAreCentredApartAndNeverCompared) {
    Tally tally{6};
    add_match(tally, 0, 1, 30, 10);
    add_match(tally, 2, 3, 20, 10);
    add_match(tally, 3, 4, 20, 10);
    const Fit fit = fit_ratings(tally, {.prior = 0});
    EXPECT_EQ(fit.groups, 3);
    EXPECT_EQ(fit.ratings[3].group, 0);
    EXPECT_NEAR(fit.ratings[3].elo, 0, 1e-3);
    EXPECT_NEAR(fit.ratings[0].elo, elo_of_odds(3) / 2, 1e-3);
    EXPECT_FALSE(fit.difference(0, 2));
    EXPECT_TRUE(std::isinf(fit.ratings[5].se));
}

TEST(Fit, AnchorsSetTheLevelAndTheErrors) {
    const Tally tally = match_of(30, 10);
    const Estimate gap = *fit_ratings(tally).difference(0, 1);
    const Fit fixed = fit_ratings(tally, {.anchors = {{1, {2000, 0}}}});
    EXPECT_EQ(fixed.ratings[1].elo, 2000);
    EXPECT_EQ(fixed.ratings[1].se, 0);
    EXPECT_NEAR(fixed.ratings[0].elo, 2000 + gap.elo, 1e-3);
    EXPECT_NEAR(fixed.ratings[0].se, gap.se, 1e-3);

    const Fit loose = fit_ratings(tally, {.anchors = {{1, {2000, 50}}}});
    EXPECT_NEAR(loose.ratings[0].se, std::hypot(gap.se, 50), 1e-3);
    const Fit pooled = fit_ratings(tally, {.anchors = {{1, {2000, 0}}}, .pool_errors = true});
    EXPECT_NEAR(pooled.ratings[1].se, gap.se / 2, 1e-3);
}

TEST(Fit, APlayerBetweenTwoAnchorsSitsMidway) {
    Tally tally{3};
    add_match(tally, 0, 1, 10, 10);
    add_match(tally, 1, 2, 10, 10);
    for (const double top : {1400.0, 3000.0}) {
        const Fit fit = fit_ratings(tally, {.anchors = {{0, {1000, 0}}, {2, {top, 0}}}});
        EXPECT_NEAR(fit.ratings[1].elo, (1000 + top) / 2, 0.1);
    }
}

TEST(Fit, TwoAnchorsWhoseGamesTheFirstSeatWonHaveAFiniteAdvantage) {
    const Fit fit =
        fit_ratings({2, {{0, 1, 1, 1}, {1, 0, 1, 1}}}, {.anchors = {{0, {100, 0}}, {1, {0, 0}}}});
    EXPECT_THAT(fit.advantage.elo, AllOf(testing::Gt(50), testing::Lt(300)));
}

TEST(Fit, FlagsACycleAndRarelyAnHonestPool) {
    Tally cycle{3};
    add_match(cycle, 0, 1, 45, 5);
    add_match(cycle, 1, 2, 40, 10);
    add_match(cycle, 2, 0, 40, 10);
    EXPECT_EQ(fit_ratings(cycle).misfits.size(), 3U);

    Random random(2);
    int flagged = 0;
    for (int run = 0; run < 200; ++run) {
        const auto pool = test::SimulatedPool::normal(15, random);
        flagged += fit_ratings(pool.play_neighbours(1500, 5, random)).misfits.empty() ? 0 : 1;
    }
    EXPECT_LE(flagged, 10);
}

TEST(Fit, AnyHandfulOfGamesGivesFiniteRatings) {
    Random random(3);
    EXPECT_TRUE(fit_ratings({}).ratings.empty());
    for (int run = 0; run < 3000; ++run) {
        const auto pool = test::SimulatedPool::ladder(2 + run % 7, 1500 * random.unit());
        Tally tally = pool.play_neighbours(1 + run % 23, 3, random);
        pool.play_pair(0, 1, tally, random);
        const Fit fit = fit_ratings(tally, {.prior = run % 2 == 0 ? 0 : default_prior});
        for (const Matchup& game : tally.matchups) {
            ASSERT_LT(std::abs(fit.ratings[game.first].elo), 4000) << run;
            ASSERT_GT(fit.ratings[game.first].se, 10) << run;
            ASSERT_LT(fit.ratings[game.first].se, 4000) << run;
        }
    }
}

TEST(Fit, RefusesOptionsOutOfRange) {
    EXPECT_THROW(fit_ratings({}, {.prior = -1}), UsageError);
    EXPECT_THROW(fit_ratings({}, {.advantage = NAN}), UsageError);
    EXPECT_THROW(fit_ratings(match_of(2, 2), {.anchors = {{0, {0, -1}}}}), UsageError);
}

TEST(Connectivity, FindsGroupsStronglyConnectedComponentsAndBounds) {
    // Players 0, 1 and 2 beat each other in a cycle, 3 only wins, 4 only loses and 5 never plays.
    const Tally tally{6, {{0, 1, 1, 1}, {1, 2, 1, 1}, {2, 0, 1, 1}, {3, 0, 1, 1}, {4, 2, 1, 0}}};
    const Connectivity found = find_connectivity(tally);
    using enum Bound;
    EXPECT_THAT(found.group, ElementsAre(0, 0, 0, 0, 0, 1));
    EXPECT_THAT(found.component, ElementsAre(0, 0, 0, 3, 4, 5));
    EXPECT_THAT(found.bound, ElementsAre(none, none, none, at_least, at_most, none));
    EXPECT_THAT(find_connectivity(tally, std::array{3, 4}).component,
                ElementsAre(0, 0, 0, 0, 0, 5));
}

TEST(Connectivity, ALongCycleOfWinsDoesNotOverflowTheStack) {
    Tally tally{1'000'000};
    for (int player = 0; player < tally.players; ++player) {
        tally.add_game(player, (player + 1) % tally.players, 1);
    }
    const Connectivity found = find_connectivity(tally);
    EXPECT_EQ(found.groups, 1);
    EXPECT_EQ(std::ranges::count(found.component, 0), tally.players);
}

} // namespace
} // namespace hexarena
