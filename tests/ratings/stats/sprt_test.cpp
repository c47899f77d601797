#include <cmath>
#include <iostream>

#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/core/random.hpp"
#include "lib/base/os/file.hpp"
#include "lib/ratings/stats/elo.hpp"
#include "lib/ratings/stats/sprt.hpp"
#include "tests/support/harness.hpp"

namespace hexarena {
namespace {

/// The best log-likelihood for a mean score, by trying every share of split pairs.
double searched_likelihood(const PairCounts& pairs, double elo) {
    const auto term = [](std::int64_t count, double chance) {
        return count == 0 ? 0 : static_cast<double>(count) * std::log(std::max(chance, 0.0));
    };
    const double mean = expected_score(elo);
    double best = -HUGE_VAL;
    for (int step = 0; step <= 20'000; ++step) {
        const double split = 2 * std::min(mean, 1 - mean) * step / 20'000;
        best =
            std::max(best, term(pairs.lost_both, 1 - mean - split / 2) + term(pairs.split, split) +
                               term(pairs.won_both, mean - split / 2));
    }
    return best;
}

struct SprtEnd {
    SprtVerdict verdict = SprtVerdict::inconclusive;
    std::int64_t pairs = 0;
};

template <typename PlayPair>
SprtEnd run_sprt(const SprtSettings& settings, PlayPair wins_of_next_pair) {
    PairCounts pairs;
    SprtVerdict verdict = SprtVerdict::inconclusive;
    while (verdict == SprtVerdict::inconclusive && pairs.total() < 1'000'000) {
        pairs.add(wins_of_next_pair());
        verdict = sprt_verdict(pairs, settings);
    }
    return {verdict, pairs.total()};
}

TEST(Sprt, TakesAboutAsManyGamesAsForecast) {
    const SprtSettings settings{.elo0 = -10, .elo1 = 30, .alpha = 0.02, .beta = 0.1};
    Random random(1);
    for (const double elo : {-10, 10, 30, 110}) {
        const auto win = [&] { return random.unit() < expected_score(elo) ? 1 : 0; };
        std::int64_t games = 0;
        for (int run = 0; run < 400; ++run) {
            games += 2 * run_sprt(settings, [&] { return win() + win(); }).pairs;
        }
        EXPECT_NEAR(static_cast<double>(games) / 400 / expected_sprt_games(settings, elo), 1, 0.2)
            << elo;
    }
}

/// Runs 5,000 tests at each hypothesis, with this share of the pairs split.
void expect_error_rates(const SprtSettings& settings, double split) {
    constexpr int tests = 5000;
    Random random(4);
    for (const bool h1 : {false, true}) {
        const double won_both = expected_score(h1 ? settings.elo1 : settings.elo0) - split / 2;
        ASSERT_GT(1 - split - won_both, 0);
        int wrong = 0;
        for (int test = 0; test < tests; ++test) {
            const SprtEnd end = run_sprt(settings, [&] {
                const double draw = random.unit();
                return draw < split ? 1 : draw < split + won_both ? 2 : 0;
            });
            wrong += end.verdict != (h1 ? SprtVerdict::accept_h1 : SprtVerdict::accept_h0) ? 1 : 0;
        }
        const double allowed = h1 ? settings.beta : settings.alpha;
        std::cout << fmt::format("{} true: {:.2f}% wrong\n", h1 ? "H1" : "H0",
                                 100.0 * wrong / tests);
        EXPECT_LE(1.0 * wrong / tests, allowed + 2 * std::sqrt(allowed * (1 - allowed) / tests));
    }
}

} // namespace

TEST(Sprt, MatchesTheReferenceRatios) {
    PATH_OR_SKIP(shared, "HEXARENA_SHARED");
    const std::string file = read_file(*shared / "reference/sprt.csv");
    const std::vector<std::string_view> lines = split_words(file);
    ASSERT_GT(lines.size(), 1U);
    for (const std::string_view line : std::span(lines).subspan(1)) {
        const auto fields = split(line, ',');
        const auto count = [&](int i) { return parse_number<std::int64_t>(fields[i]).value(); };
        const auto number = [&](int i) { return parse_number<double>(fields[i]).value(); };
        EXPECT_NEAR(log_likelihood_ratio({count(0), count(1), count(2)}, {number(3), number(4)}),
                    number(5), 1e-4);
    }
}

TEST(Sprt, AgreesWithASearchAlsoWhereAnOutcomeIsUnseen) {
    for (const SprtSettings settings : {SprtSettings{0, 10}, {-30, 5}, {100, 400}}) {
        for (int code = 0; code < 27; ++code) {
            const PairCounts pairs{code % 3 * 3, code / 3 % 3 * 11, code / 9 * 4};
            EXPECT_NEAR(log_likelihood_ratio(pairs, settings),
                        searched_likelihood(pairs, settings.elo1) -
                            searched_likelihood(pairs, settings.elo0),
                        1e-5)
                << code;
        }
    }
}

TEST(Sprt, OneSidedMatchesEndAfterFairNumbersOfPairs) {
    const auto expect_end = [](SprtSettings settings, int wins, SprtVerdict verdict, int pairs) {
        const SprtEnd end = run_sprt(settings, [&] { return wins; });
        EXPECT_EQ(end.verdict, verdict);
        EXPECT_EQ(end.pairs, pairs);
    };
    // Each won pair is worth log(0.51439 / 0.5), and each other log(0.48561 / 0.5).
    expect_end({0, 10}, 2, SprtVerdict::accept_h1, 104);
    expect_end({0, 10}, 0, SprtVerdict::accept_h0, 101);
    expect_end({0, 10}, 1, SprtVerdict::accept_h0, 110);
    expect_end({-10, 0}, 1, SprtVerdict::accept_h1, 110);
    expect_end({-10, 10}, 1, SprtVerdict::neither, 444);
    expect_end({0, 800}, 0, SprtVerdict::accept_h0, sprt_least_pairs);
}

TEST(Sprt, KeepsItsErrorRates) {
    expect_error_rates({0, 20}, 0.5);
}

TEST(Sprt, KeepsItsErrorRatesWhenOpeningsNearlyAlwaysSplit) {
    expect_error_rates({0, 10}, 0.96);
}

TEST(Sprt, KeepsUnequalErrorRatesInShortMatches) {
    expect_error_rates({-50, 100, 0.01, 0.1}, 0.45);
}

TEST(Sprt, RefusesSettingsThatMakeNoTest) {
    EXPECT_NO_THROW(validate(SprtSettings{}));
    for (const SprtSettings settings :
         {SprtSettings{5, 5}, {10, 0}, {0, NAN}, {0, 1e9}, {0, 5, 0}, {0, 5, 0.05, 5}}) {
        EXPECT_THROW(validate(settings), UsageError);
    }
}

} // namespace hexarena
