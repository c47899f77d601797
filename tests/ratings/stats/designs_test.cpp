// In every design the 95% intervals cover 93 to 97% of the time, or the fit says that they do not
// apply.

#include <functional>
#include <iostream>

#include "lib/ratings/stats/repeats.hpp"
#include "tests/ratings/stats/coverage.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/simulated_pool.hpp"

namespace hexarena {
namespace {

struct Event {
    test::SimulatedPool pool;
    Tally tally{pool.size()};
    FitOptions options;

    void play(int a, int b, int games, Random& random) {
        for (int game = 0; game < games; ++game, std::swap(a, b)) {
            tally.add_game(a, b, random.unit() < pool.first_chance(a, b) ? 1 : 0);
        }
    }
    void anchor(int player) { options.anchors.push_back({player, {pool.strengths[player], 0}}); }
};

using EventMaker = std::function<Event(Random&)>;

EventMaker all_play_all(int players, double range, int games, int anchors = 0) {
    return [=](Random& random) {
        Event event{test::SimulatedPool::ladder(players, range * (0.9 + 0.2 * random.unit()))};
        for (int b = 0; b < players; ++b) {
            for (int a = 0; a < b; ++a) {
                event.play(a, b, games, random);
            }
        }
        for (int anchor = 0; anchor < anchors; ++anchor) {
            event.anchor(anchor * players / anchors);
        }
        return event;
    };
}

EventMaker gauntlet_of(int opponents, double lead, int games, bool is_anchored) {
    return [=](Random& random) {
        Event event{{std::vector<double>(opponents + 1, lead)}};
        for (int opponent = 1; opponent <= opponents; ++opponent) {
            event.pool.strengths[opponent] = 50 * test::normal_draw(random);
            event.play(0, opponent, games, random);
            if (is_anchored) {
                event.anchor(opponent);
            }
        }
        return event;
    };
}

EventMaker sparse_pool(int players, int games_each, double reach) {
    return [=](Random& random) {
        Event event{test::SimulatedPool::normal(players, random)};
        event.tally = event.pool.play_neighbours(players * games_each / 2, reach, random);
        return event;
    };
}

/// Returns the hashes of five games from one opening; an odd hash is a win for the first seat.
/// Engines that vary their play choose one of two short games half of the time.
std::vector<std::uint32_t> five_games(double chance_of_winning, bool vary, Random& random) {
    std::vector<std::uint32_t> courses(5);
    for (std::uint32_t& course : courses) {
        const std::size_t moves = random.unit() < 0.5 ? 1 : 2 + random.below(1'000'000);
        course =
            static_cast<std::uint32_t>(2 * moves + (random.unit() < chance_of_winning ? 1 : 0));
    }
    return vary ? courses : std::vector(5, courses.front());
}

/// Six engines go five times through a book of ten openings.
EventMaker book_played_round(bool vary) {
    return [=](Random& random) {
        Event event{test::SimulatedPool::ladder(6, 400)};
        std::vector<TracedGame> games;
        for (int seats = 0; seats < 36; ++seats) {
            const int first = seats / 6;
            const int second = seats % 6;
            for (std::uint32_t opening = 0; first != second && opening < 10; ++opening) {
                for (const std::uint32_t course :
                     five_games(event.pool.first_chance(first, second), vary, random)) {
                    games.push_back({first, second, {opening, course}});
                }
            }
        }
        const std::vector<bool> is_copy = find_copies(games);
        for (std::size_t index = 0; index < games.size(); ++index) {
            if (!is_copy[index]) {
                event.tally.add_game(games[index].first, games[index].second,
                                     games[index].trace.course % 2);
            }
        }
        return event;
    };
}

struct Findings {
    test::Coverage coverage; ///< The coverage of all ratings that are not bounds.
    double lists_warned = 0;
    double ratings = 0;
    double silent_misses = 0;

    void add(const Event& event) {
        const Fit fit = fit_ratings(event.tally, event.options);
        std::vector<double> level(fit.groups);
        std::vector<int> size(fit.groups);
        for (int player = 0; player < event.pool.size(); ++player) {
            level[fit.ratings[player].group] +=
                event.options.anchors.empty() ? event.pool.strengths[player] : 0;
            ++size[fit.ratings[player].group];
        }
        bool warns = false;
        for (int player = 0; player < event.pool.size(); ++player) {
            const Rating& rating = fit.ratings[player];
            if (rating.se == 0 || std::isinf(rating.se)) {
                continue;
            }
            const double truth =
                event.pool.strengths[player] - level[rating.group] / size[rating.group];
            warns |= !rating.margin_applies;
            ++ratings;
            if (rating.bound == Bound::none) {
                coverage.add({rating.elo, rating.se}, truth);
                const bool misses = std::abs(rating.elo - truth) > errors_in_margin * rating.se;
                silent_misses += misses && rating.margin_applies ? 1 : 0;
            }
        }
        lists_warned += warns ? 1 : 0;
    }
};

enum class Expectation { covers, covers_unwarned, warns };

void expect_of_design(const std::string& name, Expectation expected, int runs,
                      const EventMaker& make) {
    Random random(derive_seed(1, name));
    Findings found;
    for (int run = 0; run < runs; ++run) {
        found.add(make(random));
    }
    const double warned = found.lists_warned / runs;
    std::cout << fmt::format("{}: {:.1f}% covered, {:.0f}% of lists warn, {:.1f}% miss unwarned\n",
                             name, 100 * found.coverage.share(), 100 * warned,
                             100 * found.silent_misses / found.ratings);
    EXPECT_LT(found.silent_misses / found.ratings, 0.07) << name;
    if (expected == Expectation::warns) {
        EXPECT_GT(warned, 0.95) << name;
    } else {
        EXPECT_NEAR(found.coverage.share(), 0.95, 0.02) << name;
        EXPECT_TRUE(expected == Expectation::covers || warned < 0.05) << name;
    }
}

} // namespace

TEST(Designs, Gauntlets) {
    using enum Expectation;
    for (const double lead : {0, 200, 300, 400}) {
        expect_of_design(fmt::format("{} Elo above 20 anchors, 2 games each", lead),
                         covers_unwarned, 8000, gauntlet_of(20, lead, 2, true));
    }
    expect_of_design("300 Elo above 20 others, 40 games each", covers, 1000,
                     gauntlet_of(20, 300, 40, false));
    expect_of_design("400 Elo above 20 others, 2 games each", warns, 1000,
                     gauntlet_of(20, 400, 2, false));
}

TEST(Designs, Anchors) {
    using enum Expectation;
    expect_of_design("6 over 600 Elo, 10 games, 1 anchor", covers_unwarned, 4000,
                     all_play_all(6, 600, 10, 1));
    expect_of_design("12 over 1,200 Elo, 10 games, 3 anchors", covers_unwarned, 2000,
                     all_play_all(12, 1200, 10, 3));
    expect_of_design("20 over 3,000 Elo, 10 games, 1 anchor", covers, 2000,
                     all_play_all(20, 3000, 10, 1));
}

TEST(Designs, SparsePools) {
    using enum Expectation;
    expect_of_design("40 players, 30 games each with neighbours", covers, 1000,
                     sparse_pool(40, 30, 4));
    expect_of_design("40 players, 10 games each with anyone", covers, 1000,
                     sparse_pool(40, 10, 40));
    expect_of_design("40 players, 3 games each with anyone", warns, 1000, sparse_pool(40, 3, 40));
}

TEST(Designs, WidePools) {
    using enum Expectation;
    expect_of_design("10 over 3,000 Elo, 100 games", covers_unwarned, 1000,
                     all_play_all(10, 3000, 100));
    expect_of_design("20 over 3,000 Elo, 10 games", covers, 1000, all_play_all(20, 3000, 10));
    expect_of_design("20 over 3,000 Elo, 2 games", warns, 1000, all_play_all(20, 3000, 2));
    expect_of_design("6 over 3,000 Elo, 20 games", warns, 1000, all_play_all(6, 3000, 20));
    expect_of_design("20 over 6,000 Elo, 10 games", warns, 1000, all_play_all(20, 6000, 10));
}

TEST(Designs, Repeats) {
    using enum Expectation;
    expect_of_design("every game 5 times", covers_unwarned, 1000, book_played_round(false));
    expect_of_design("half of the games alike by chance", covers_unwarned, 1000,
                     book_played_round(true));
}

} // namespace hexarena
