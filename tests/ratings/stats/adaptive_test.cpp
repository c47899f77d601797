#include <algorithm>
#include <cmath>
#include <iostream>
#include <set>

#include "lib/ratings/stats/adaptive.hpp"
#include "tests/support/coverage.hpp"
#include "tests/support/harness.hpp"

namespace hexarena {
namespace {

Tally play_round_robin(const test::SimulatedPool& pool, int players, int pairs, Random& random) {
    Tally tally{pool.size()};
    for (int b = 0; b < players; ++b) {
        for (int a = 0; a < b; ++a) {
            for (int pair = 0; pair < pairs; ++pair) {
                pool.play_pair(a, b, tally, random);
            }
        }
    }
    return tally;
}

void play_adaptively(const test::SimulatedPool& pool, int batches, int batch, Tally& tally,
                     Random& random) {
    for (int round = 0; round < batches; ++round) {
        for (const auto& [a, b] : choose_pairings(tally, fit_ratings(tally), batch)) {
            pool.play_pair(a, b, tally, random);
        }
    }
}

} // namespace

TEST(Adaptive, BeatsRoundRobinWithHalfTheGamesAndStillCovers) {
    const auto pool = test::SimulatedPool::ladder(20, 1500);
    Random random(9);
    test::Coverage round_robin;
    test::Coverage adaptive;
    test::Coverage adaptive_ratings;
    for (int run = 0; run < 150; ++run) {
        round_robin.add_neighbours(fit_ratings(play_round_robin(pool, 20, 10, random)), pool);
        Tally tally{20};
        play_adaptively(pool, 95, 10, tally, random);
        const Fit fit = fit_ratings(tally);
        adaptive.add_neighbours(fit, pool);
        for (int player = 0; player < 20; ++player) {
            adaptive_ratings.add({fit.ratings[player].elo, fit.ratings[player].se},
                                 pool.strengths[player]);
        }
    }
    std::cout << fmt::format("round-robin, 3800 games: {:.1f} Elo; adaptive, 1900 games: {:.1f} "
                             "Elo, covering {:.1f}% of differences and {:.1f}% of ratings\n",
                             round_robin.root_mean_square_error(),
                             adaptive.root_mean_square_error(), 100 * adaptive.share(),
                             100 * adaptive_ratings.share());
    EXPECT_LT(adaptive.root_mean_square_error(), round_robin.root_mean_square_error());
    EXPECT_NEAR(adaptive.share(), 0.95, 0.015);
    EXPECT_NEAR(adaptive_ratings.share(), 0.95, 0.025);
}

TEST(Adaptive, InSectionsItLinksALargeFieldAndBeatsRandomPairs) {
    constexpr int players = 320;
    const auto pool = test::SimulatedPool::ladder(players, 1500);
    Random random(12);
    Tally adaptive{players};
    play_adaptively(pool, 10, 2 * players, adaptive, random);
    Tally at_random{players};
    for (int pair = 0; pair < 20 * players; ++pair) {
        const int one = static_cast<int>(random.below(players));
        const int another = (one + 1 + static_cast<int>(random.below(players - 1))) % players;
        pool.play_pair(one, another, at_random, random);
    }
    const auto error_of = [&](const Tally& tally) {
        test::Coverage coverage;
        coverage.add_neighbours(fit_ratings(tally), pool);
        return coverage.root_mean_square_error();
    };
    std::cout << fmt::format("320 players, 12,800 games: {:.1f} Elo adaptively, {:.1f} at random\n",
                             error_of(adaptive), error_of(at_random));
    EXPECT_LT(error_of(adaptive), error_of(at_random));
    EXPECT_LT(neighbour_precision(fit_ratings(adaptive)),
              neighbour_precision(fit_ratings(at_random)));
}

TEST(Adaptive, PlacesANewcomerQuickly) {
    Random random(10);
    test::Coverage placement;
    for (int run = 0; run < 100; ++run) {
        auto pool = test::SimulatedPool::ladder(20, 1500);
        pool.strengths.push_back(1400 * random.unit() - 700);
        Tally tally = play_round_robin(pool, 20, 20, random);
        EXPECT_TRUE(std::isinf(neighbour_precision(fit_ratings(tally))));
        EXPECT_EQ(choose_pairings(tally, fit_ratings(tally), 1).front().second, 20);
        play_adaptively(pool, 5, 4, tally, random);
        const Rating rating = fit_ratings(tally).ratings.back();
        placement.add({rating.elo * 21 / 20, rating.se}, pool.strengths.back());
    }
    // Forty games against an equal opponent would give a standard error of 55 Elo.
    EXPECT_LT(placement.root_mean_square_error(), 75);
}

TEST(Adaptive, StartsWithEveryoneAndIsRepeatable) {
    const auto pairings = choose_pairings({10}, fit_ratings({10}), 9);
    std::set<int> players;
    for (const auto& [a, b] : pairings) {
        EXPECT_LT(a, b);
        players.insert({a, b});
    }
    EXPECT_EQ(players.size(), 10U);
    EXPECT_EQ(pairings, choose_pairings({10}, fit_ratings({10}), 9));
}

TEST(Adaptive, ReachesAPrecisionDespiteAHopelessPlayer) {
    const test::SimulatedPool pool{{-3000, 0, 40, 100}};
    Random random(11);
    Tally tally{4};
    while (neighbour_precision(fit_ratings(tally)) > 40 && tally.matchups.size() < 5000) {
        play_adaptively(pool, 1, 2, tally, random);
    }
    const auto hopeless = std::ranges::count(tally.matchups, 0, &Matchup::first) * 2;
    EXPECT_LT(tally.matchups.size(), 1200U);
    EXPECT_LT(hopeless, 300);
}

} // namespace hexarena
