#include <algorithm>
#include <list>
#include <set>

#include "lib/base/core/random.hpp"
#include "tests/event/formats/simulation.hpp"
#include "tests/support/harness.hpp"

namespace hexarena {
namespace {

using Seatings = std::vector<std::pair<PlayerId, PlayerId>>;

Seatings order_of_games(int players, const AnyFormat& settings) {
    Schedule schedule(test::with_players(players), settings);
    return test::play_out(schedule, test::lower_number_wins);
}

/// How often engines are started if the least recently used one is stopped to make room.
int count_starts(const Seatings& games) {
    std::list<PlayerId> running;
    int starts = 0;
    for (const auto& [first, second] : games) {
        for (const PlayerId player : {first, second}) {
            starts += running.remove(player) == 0 ? 1 : 0;
            running.push_front(player);
            running.resize(std::min<std::size_t>(running.size(), engines_kept_running));
        }
    }
    return starts;
}

} // namespace

TEST(LargeField, ARoundRobinStartsAnEngineForAboutTwelveGames) {
    const Seatings games = order_of_games(120, {});
    EXPECT_EQ(std::set(games.begin(), games.end()).size(), 120U * 119);
    EXPECT_EQ(games.size(), 120U * 119);
    EXPECT_LT(count_starts(games), std::ssize(games) / 11);
}

TEST(LargeField, ARoundRobinStillGivesEveryoneAFirstPairBeforeASecond) {
    Seatings games = order_of_games(20, test::format_named("round-robin", 4));
    games.resize(games.size() / 2);
    EXPECT_EQ(std::set(games.begin(), games.end()).size(), 20U * 19);
}

TEST(LargeField, ASwissPlaysEachMatchWhole) {
    const AnyFormat swiss = test::format_named("swiss", 10, R"("rounds": 1)");
    EXPECT_EQ(count_starts(order_of_games(40, swiss)), 40);
}

TEST(LargeField, MatchesThatAreNotReadyAreAskedAboutOnceAndKeepTheirPlace) {
    Schedule schedule(test::with_players(30), {});
    schedule.replan();
    int refusals = 0;
    const auto is_ready = [&](const Match& match) {
        refusals += match.a == 0 ? 1 : 0;
        return match.a != 0;
    };
    for (int game = 0; game < 400; ++game) {
        schedule.record(schedule.next(is_ready).value(), Seat::first);
        schedule.replan();
    }
    EXPECT_EQ(refusals, 29);
    schedule.offer_again();
    EXPECT_EQ(schedule.next(), (Fixture{0, 0}));
}

TEST(LargeField, ALadderGivesEachNewcomerItsGames) {
    const Seatings games = order_of_games(150, test::format_named("ladder", 6));
    EXPECT_EQ(games.size(), 149U * 6);
}

TEST(Schedule, APlanThatIsKeptIsThePlanThatWouldBeMadeAnew) {
    Random random(17);
    for (int run = 0; run < 100; ++run) {
        const auto& [name, keys] = test::short_formats[run % 5];
        const AnyFormat settings = test::format_named(name, 4, keys);
        Schedule schedule(test::with_players(3 + static_cast<int>(random.below(8))), settings);
        std::vector<Fixture> out;
        for (schedule.replan();; schedule.replan()) {
            Schedule anew(schedule.ledger(), settings);
            ASSERT_EQ(anew.replan(), std::vector<int>()) << "run " << run;
            ASSERT_EQ(anew.games_left(), schedule.games_left()) << "run " << run;
            ASSERT_EQ(anew.games_played(), schedule.games_played());
            ASSERT_EQ(anew.format()->last_plan().reach, schedule.format()->last_plan().reach);
            for (std::optional<Fixture> next; out.size() < 5 && (next = schedule.next());) {
                out.push_back(*next);
            }
            if (out.empty()) {
                break;
            }
            std::swap(out.back(), out[random.below(out.size())]);
            const auto event = random.below(60);
            if (event == 0) {
                schedule.withdraw({schedule.ledger().matches()[out.back().match].a},
                                  static_cast<WithdrawalTerms>(random.below(3)));
                continue;
            }
            if (event == 1) {
                schedule.abandon(out.back());
            } else {
                schedule.record(out.back(), both_seats[random.below(2)]);
            }
            out.pop_back();
        }
    }
}

} // namespace hexarena
