#include <array>
#include <cmath>
#include <iostream>
#include <numeric>

#include "lib/ratings/stats/elo.hpp"
#include "lib/ratings/stats/fit.hpp"
#include "lib/ratings/stats/proportion.hpp"
#include "tests/support/coverage.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/simulated_pool.hpp"

namespace hexarena {
namespace {

/// The Elo that each opening adds to the first seat. Most openings decide a game between nearly
/// equal players.
const std::vector<double> lopsided_book{-900, -600, -400, 0, 400, 600, 800, 1000};

/// The ratings that endless play on the book would give.
Fit limit_on_book(const test::SimulatedPool& pool) {
    Tally tally{pool.size()};
    for (int a = 0; a < pool.size(); ++a) {
        for (int b = 0; b < pool.size(); ++b) {
            for (const double opening : a == b ? std::vector<double>() : lopsided_book) {
                tally.matchups.push_back({a, b, 1, pool.first_chance(a, b, opening)});
            }
        }
    }
    return fit_ratings(tally, {.prior = 0});
}

Tally play_on_book(const test::SimulatedPool& pool, int pairs, Random& random) {
    Tally tally{pool.size()};
    for (int b = 0; b < pool.size(); ++b) {
        for (int a = 0; a < b; ++a) {
            for (int pair = 0; pair < pairs; ++pair) {
                pool.play_pair(a, b, tally, random,
                               lopsided_book[random.below(lopsided_book.size())]);
            }
        }
    }
    return tally;
}

void expect_honest(const test::Coverage& coverage, std::string_view what) {
    std::cout << fmt::format("{}: {:.2f}% covered\n", what, 100 * coverage.share());
    EXPECT_NEAR(coverage.share(), 0.95, 0.01) << what;
}

TEST(Errors, TwoThreadsInvertALargeInformationMatrix) {
    constexpr int players = 1100;
    Random random(9);
    Information information{{}, std::vector<double>(players + 1, 0.01)};
    for (const Matchup& game : test::SimulatedPool::normal(players, random)
                                   .play_neighbours(10'000, 25, random)
                                   .matchups) {
        information.links.push_back({game.first, game.second, random.unit()});
    }
    // Z times the matrix times Z' is the identity.
    const DenseMatrix z = inverse_factor(information.dense());
    std::vector<double> row(information.size());
    std::vector<double> product(information.size());
    for (std::size_t index = 0; index < row.size(); index += 10) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            row[column] = z(index, column);
        }
        information.multiply(row, product);
        EXPECT_NEAR(dot(row, product), 1, 1e-9) << index;
    }
}

TEST(Errors, TwoThreadsFitALargePoolSoThatEveryoneScoresAsExpected) {
    constexpr int players = 800;
    Random random(10);
    const Tally tally =
        test::SimulatedPool::normal(players, random).play_neighbours(300'000, 400, random);
    std::vector<int> same_numbers(players);
    std::iota(same_numbers.begin(), same_numbers.end(), 0);
    ASSERT_GE(renumbered(tally, same_numbers).matchups.size(), least_matchups_for_two_threads);
    const Fit fit = fit_ratings(tally, {.prior = 0});
    std::vector<double> excess_wins(players);
    for (const auto& [first, second, games, first_wins, has_seats] : tally.matchups) {
        const double lead = fit.ratings[first].elo - fit.ratings[second].elo + fit.advantage.elo;
        excess_wins[first] += first_wins - expected_score(lead);
        excess_wins[second] -= first_wins - expected_score(lead);
    }
    EXPECT_LT(dot(excess_wins, excess_wins), 1e-3);
}

TEST(Errors, IntervalsCoverForIndependentGames) {
    Random random(5);
    test::Coverage ratings;
    test::Coverage differences;
    test::Coverage advantage;
    for (int run = 0; run < 4000; ++run) {
        const auto pool = test::SimulatedPool::normal(12, random);
        const Fit fit = fit_ratings(pool.play_neighbours(900, 4, random));
        for (int player = 0; player < pool.size(); ++player) {
            ratings.add(fit.ratings[player], pool.strengths[player]);
        }
        differences.add_neighbours(fit, pool);
        advantage.add(fit.advantage, pool.advantage);
    }
    expect_honest(ratings, "ratings");
    expect_honest(differences, "differences");
    expect_honest(advantage, "advantage");
}

TEST(Errors, IntervalsCoverForPairsOnLopsidedOpenings) {
    for (const auto& [players, pairs] : {std::pair{8, 25}, {2, 300}}) {
        Random random(6);
        const auto pool = test::SimulatedPool::ladder(players, 60 * players);
        const Fit truth = limit_on_book(pool);
        test::Coverage ratings;
        test::Coverage advantage;
        test::Coverage ignoring_pairs;
        for (int run = 0; run < 4000; ++run) {
            Tally tally = play_on_book(pool, pairs, random);
            const Fit fit = fit_ratings(tally);
            tally.pairs.clear();
            const Fit naive = fit_ratings(tally);
            for (int player = 0; player < players; ++player) {
                ratings.add(fit.ratings[player], truth.ratings[player].elo);
                ignoring_pairs.add(naive.ratings[player], truth.ratings[player].elo);
            }
            advantage.add(fit.advantage, truth.advantage.elo);
        }
        expect_honest(ratings, fmt::format("{} players", players));
        expect_honest(advantage, "advantage");
        std::cout << fmt::format("ignoring the pairs: {:.2f}%\n", 100 * ignoring_pairs.share());
        EXPECT_GT(ignoring_pairs.share(), 0.99);
    }
}

TEST(Errors, PairsThatAllSplitLeaveSomeDoubt) {
    Tally tally{2};
    for (int pair = 0; pair < 20; ++pair) {
        tally.add_pair(0, 1, pair % 2 == 0, pair % 2 == 0);
    }
    const double paired = fit_ratings(tally).difference(0, 1)->se;
    tally.pairs.clear();
    EXPECT_LT(paired, fit_ratings(tally).difference(0, 1)->se / 2);
    EXPECT_GT(paired, 12);
}

TEST(Errors, SampledOnesAreAsCloseToTheExactAsTheyClaim) {
    Random random(7);
    const auto pool = test::SimulatedPool::normal(600, random);
    for (const double reach : {30.0, 3.0}) {
        const Tally tally = pool.play_neighbours(40'000, reach, random);
        for (const std::vector<Anchor>& anchors : {std::vector<Anchor>(), {{5, {0, 0}}}}) {
            const Fit exact = fit_ratings(tally, {.anchors = anchors});
            const Fit sampled =
                fit_ratings(tally, {.anchors = anchors, .errors = ErrorMethod::sampled});
            double worst = 0;
            for (int player = 6; player < pool.size(); ++player) {
                worst = std::max(
                    worst, std::abs(sampled.ratings[player].se / exact.ratings[player].se - 1));
            }
            const double claimed = sampled.covariance.sampling_error();
            std::cout << fmt::format("reach {}, {} anchors: worst {:.2f}%, claimed {:.2f}%\n",
                                     reach, anchors.size(), 100 * worst, 100 * claimed);
            EXPECT_LT(worst, 3.5 * claimed);
            EXPECT_LT(claimed, 0.051);
            EXPECT_NEAR(sampled.difference(300, 301)->se / exact.difference(300, 301)->se, 1, 0.1);
        }
    }
}

TEST(Errors, TheBandedInverseInvertsTheInformation) {
    Random random(8);
    Information information{{}, std::vector<double>(301, 0.01)};
    for (const Matchup& game :
         test::SimulatedPool::normal(300, random).play_neighbours(3000, 25, random).matchups) {
        information.links.push_back({game.first, game.second, random.unit()});
    }
    const DenseMatrix inverse = gram(inverse_factor(information.dense()));
    std::vector<double> product(information.size());
    for (std::size_t column = 0; column < information.size(); ++column) {
        information.multiply(inverse.column(column), product);
        product[column] -= 1;
        EXPECT_LT(dot(product, product), 1e-20);
    }
}

TEST(GroupDifference, IsFishersExactTestForOneStratum) {
    // Three or four of four cups are right in 17 of the 70 ways to choose them.
    EXPECT_NEAR(test_group_difference(std::array{Stratum{{3, 4}, {4, 8}}}).p_value, 34.0 / 70,
                1e-12);
    EXPECT_NEAR(test_group_difference(std::array{Stratum{{0, 4}, {4, 8}}}).p_value, 2.0 / 70,
                1e-12);
    EXPECT_EQ(test_group_difference(std::array{Stratum{{5, 9}, {5, 9}}}).p_value, 1);
}

TEST(GroupDifference, AddsUpStrataOfAnySize) {
    const Stratum coin{{1, 1}, {1, 2}};
    const GroupDifference three = test_group_difference(std::array{coin, coin, coin});
    EXPECT_NEAR(three.p_value, 0.25, 1e-12);
    EXPECT_EQ(three.expected, 1.5);
    // The standard deviation is 250.
    const Stratum large{{250'490, 500'000}, {500'000, 1'000'000}};
    EXPECT_NEAR(test_group_difference(std::array{large}).p_value, 0.05, 0.001);
}

} // namespace
} // namespace hexarena
