// In every design at least 93% of the 95% intervals hold the truth, though they are no wider, and
// the ratings no further out, than the limits here.

#include <functional>
#include <iostream>
#include <numeric>
#include <set>

#include "lib/ratings/stats/repeats.hpp"
#include "tests/support/coverage.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/simulated_pool.hpp"

namespace hexarena {
namespace {

struct Event {
    test::SimulatedPool pool;
    Tally tally{pool.size()};
    FitOptions options;

    /// Seats alternate. Returns the wins of `a`.
    int play(int a, int b, int games, Random& random) {
        int wins = 0;
        for (int game = 0; game < games; ++game) {
            const auto [first, second] = game % 2 == 0 ? std::pair(a, b) : std::pair(b, a);
            const bool first_wins = random.unit() < pool.first_chance(first, second);
            tally.add_game(first, second, first_wins ? 1 : 0);
            wins += first_wins == (first == a) ? 1 : 0;
        }
        return wins;
    }
    void play_all(int games, Random& random) {
        for (int b = 0; b < pool.size(); ++b) {
            for (int a = 0; a < b; ++a) {
                play(a, b, games, random);
            }
        }
    }
    void anchor(int player) { options.anchors.push_back({player, {pool.strengths[player], 0}}); }
};

using EventMaker = std::function<Event(Random&)>;

EventMaker all_play_all(int players, double range, int games, int anchors = 0) {
    return [=](Random& random) {
        Event event{test::SimulatedPool::ladder(players, range * (0.9 + 0.2 * random.unit()))};
        event.play_all(games, random);
        for (int anchor = 0; anchor < anchors; ++anchor) {
            event.anchor(anchor * players / anchors);
        }
        return event;
    };
}

test::SimulatedPool pool_with_deviation(int players, double deviation, Random& random) {
    test::SimulatedPool pool = test::SimulatedPool::normal(players, random);
    for (double& strength : pool.strengths) {
        strength *= deviation / 300;
    }
    return pool;
}

EventMaker all_play_all_at_random(int players, double deviation, int games) {
    return [=](Random& random) {
        Event event{pool_with_deviation(players, deviation, random)};
        event.play_all(games, random);
        return event;
    };
}

/// Player 0 is above all the others, who are equal.
EventMaker all_play_all_with_star(int players, double lead, int games) {
    return [=](Random& random) {
        Event event{{std::vector<double>(players)}};
        event.pool.strengths[0] = lead;
        event.play_all(games, random);
        return event;
    };
}

/// Each round pairs neighbours by wins, and avoids rematches where it easily can.
EventMaker swiss_of(int players, double deviation, int rounds, int games) {
    return [=](Random& random) {
        Event event{pool_with_deviation(players, deviation, random)};
        std::vector<int> wins(players);
        std::vector<int> order(players);
        std::iota(order.begin(), order.end(), 0);
        std::set<std::pair<int, int>> met;
        for (int round = 0; round < rounds; ++round) {
            random.shuffle(order);
            std::ranges::stable_sort(order, {}, [&](int player) { return -wins[player]; });
            for (auto next = order.begin(); next != order.end(); next += 2) {
                const auto fresh = std::find_if(next + 1, order.end(), [&](int other) {
                    return !met.contains(std::minmax(*next, other));
                });
                if (fresh != order.end()) {
                    std::rotate(next + 1, fresh, fresh + 1);
                }
                met.insert(std::minmax(next[0], next[1]));
                const int won = event.play(next[0], next[1], games, random);
                wins[next[0]] += won;
                wins[next[1]] += games - won;
            }
        }
        return event;
    };
}

/// The challenger is player 0.
EventMaker gauntlet_of(int opponents, double lead, int games, int anchors, double deviation = 50) {
    return [=](Random& random) {
        Event event{{std::vector<double>(opponents + 1, lead)}};
        for (int opponent = 1; opponent <= opponents; ++opponent) {
            event.pool.strengths[opponent] = deviation * test::normal_draw(random);
            event.play(0, opponent, games, random);
            if (opponent <= anchors) {
                event.anchor(opponent);
            }
        }
        return event;
    };
}

/// Declares each two games in a row to be an opening pair.
EventMaker in_pairs(const EventMaker& make) {
    return [=](Random& random) {
        Event event = make(random);
        const std::vector<Matchup> games = std::exchange(event.tally.matchups, {});
        for (std::size_t game = 0; game < games.size(); game += 2) {
            event.tally.add_pair(games[game].first, games[game].second, games[game].first_wins > 0,
                                 games[game + 1].first_wins > 0);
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
    test::Coverage all;
    test::Coverage of_first; ///< Player 0: the challenger, or else the weakest.

    void add(const Event& event) {
        const Fit fit = fit_ratings(event.tally, event.options);
        std::vector<double> level(fit.groups);
        std::vector<int> size(fit.groups);
        for (int player = 0; player < event.pool.size(); ++player) {
            level[fit.ratings[player].group] +=
                event.options.anchors.empty() ? event.pool.strengths[player] : 0;
            ++size[fit.ratings[player].group];
        }
        for (int player = 0; player < event.pool.size(); ++player) {
            const Rating& rating = fit.ratings[player];
            if (rating.se == 0 || std::isinf(rating.se)) {
                continue;
            }
            const double truth =
                event.pool.strengths[player] - level[rating.group] / size[rating.group];
            all.add(rating, truth);
            if (player == 0) {
                of_first.add(rating, truth);
            }
        }
    }
};

struct Design {
    std::string name;
    EventMaker make;
    double widest_margin = 0; ///< For the median half-width.
    double largest_error = 0; ///< For the RMS error.
};

void expect_within(const Design& design, test::Coverage& found) {
    std::cout << fmt::format("{}: {:.1f}% covered, half-width {:.0f}, RMS error {:.0f}\n",
                             design.name, 100 * found.share(), found.median_margin(),
                             found.root_mean_square_error());
    EXPECT_GT(found.share(), 0.93) << design.name;
    EXPECT_LT(found.median_margin(), design.widest_margin) << design.name;
    EXPECT_LT(found.root_mean_square_error(), design.largest_error) << design.name;
}

void expect_of(test::Coverage Findings::* ratings, int runs, const std::vector<Design>& designs) {
    for (const Design& design : designs) {
        Random random(derive_seed(1, design.name));
        Findings found;
        for (int run = 0; run < runs; ++run) {
            found.add(design.make(random));
        }
        expect_within(design, found.*ratings);
    }
}

} // namespace

TEST(Designs, AChallengerAgainstAnchors) {
    expect_of(&Findings::of_first, 8000,
              {{"level with 20 anchors, 2 games each", gauntlet_of(20, 0, 2, 20), 115, 62},
               {"200 Elo above them", gauntlet_of(20, 200, 2, 20), 135, 90},
               {"300 Elo above them", gauntlet_of(20, 300, 2, 20), 165, 138},
               {"400 Elo above them", gauntlet_of(20, 400, 2, 20), 220, 176}});
}

TEST(Designs, AChallengerAgainstUnknownOpponents) {
    expect_of(
        &Findings::of_first, 2000,
        {{"400 Elo above 20, 2 games each", gauntlet_of(20, 400, 2, 0), 260, 80},
         {"the same in pairs", in_pairs(gauntlet_of(20, 400, 2, 0)), 260, 80},
         {"the same with one anchor", gauntlet_of(20, 400, 2, 1), 625, 145},
         {"level with 20, 2 games each", gauntlet_of(20, 0, 2, 0), 120, 60},
         {"400 Elo above 5, 4 games each", gauntlet_of(5, 400, 4, 0), 265, 105},
         {"300 Elo above 20, 40 games each", gauntlet_of(20, 300, 40, 0), 41, 19},
         {"400 Elo above 20 unequal, 20 games each", gauntlet_of(20, 400, 20, 0, 300), 108, 55},
         {"600 Elo above 11 in a round-robin", all_play_all_with_star(12, 600, 2), 305, 126}});
}

TEST(Designs, TheOpponentsOfAChallenger) {
    expect_of(&Findings::all, 1000,
              {{"20 opponents, 2 games each", gauntlet_of(20, 400, 2, 0), 520, 130},
               {"20 opponents, 40 games each", gauntlet_of(20, 300, 40, 0), 148, 82}});
}

TEST(Designs, Anchors) {
    expect_of(&Findings::all, 2000,
              {{"6 over 600 Elo, 10 games, 1 anchor", all_play_all(6, 600, 10, 1), 185, 105},
               {"12 over 1,200 Elo, 10 games, 3 anchors", all_play_all(12, 1200, 10, 3), 118, 69},
               {"20 over 3,000 Elo, 10 games, 1 anchor", all_play_all(20, 3000, 10, 1), 335, 158},
               {"20 over 3,000 Elo, 1 pair, 1 anchor", in_pairs(all_play_all(20, 3000, 2, 1)), 765,
                331}});
}

TEST(Designs, SparsePools) {
    expect_of(&Findings::all, 1000,
              {{"12 players, 900 games", sparse_pool(12, 150, 4), 68, 42},
               {"40 players, 30 games each with neighbours", sparse_pool(40, 30, 4), 172, 98},
               {"40 players, 10 games each with anyone", sparse_pool(40, 10, 40), 305, 177},
               {"40 players, 3 games each with anyone", sparse_pool(40, 3, 40), 620, 299},
               {"a Swiss of 32, 5 rounds of 2 games", swiss_of(32, 450, 5, 2), 382, 253},
               {"the same in pairs", in_pairs(swiss_of(32, 450, 5, 2)), 390, 253}});
}

TEST(Designs, WidePools) {
    expect_of(
        &Findings::all, 1000,
        {{"10 over 3,000 Elo, 100 games", all_play_all(10, 3000, 100), 102, 56},
         {"20 over 3,000 Elo, 10 games", all_play_all(20, 3000, 10), 178, 95},
         {"20 over 3,000 Elo, 2 games", all_play_all(20, 3000, 2), 418, 205},
         {"the same in pairs", in_pairs(all_play_all(20, 3000, 2)), 418, 205},
         {"6 over 3,000 Elo, 20 games", all_play_all(6, 3000, 20), 410, 198},
         {"the six in pairs", in_pairs(all_play_all(6, 3000, 20)), 410, 198},
         {"20 over 6,000 Elo, 10 games", all_play_all(20, 6000, 10), 490, 223},
         {"20 with a deviation of 900, 2 games", all_play_all_at_random(20, 900, 2), 330, 250}});
}

TEST(Designs, ShortMatches) {
    expect_of(&Findings::all, 8000,
              {{"10 games, 100 Elo apart", all_play_all(2, 100, 10), 115, 68},
               {"10 games, 500 Elo apart", all_play_all(2, 500, 10), 230, 81},
               {"5 pairs, 100 Elo apart", in_pairs(all_play_all(2, 100, 10)), 126, 68},
               {"5 pairs, 500 Elo apart", in_pairs(all_play_all(2, 500, 10)), 238, 81},
               {"20 pairs, 400 Elo apart", in_pairs(all_play_all(2, 400, 40)), 108, 62}});
}

TEST(Designs, Repeats) {
    expect_of(&Findings::all, 1000,
              {{"every game 5 times", book_played_round(false), 68, 36},
               {"half of the games alike by chance", book_played_round(true), 31, 17}});
}

} // namespace hexarena
