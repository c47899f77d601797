#include <bit>
#include <cstdint>
#include <set>

#include "lib/base/core/random.hpp"
#include "lib/event/formats/matching.hpp"
#include "tests/event/formats/simulation.hpp"
#include "tests/support/harness.hpp"

namespace hexarena::test {
namespace {

int largest_matching(const std::vector<std::vector<bool>>& allowed) {
    std::vector<int> best(std::size_t{1} << allowed.size());
    for (unsigned set = 1; set < best.size(); ++set) {
        const int lowest = std::countr_zero(set);
        const unsigned rest = set & (set - 1);
        best[set] = best[rest];
        for (unsigned j = 0; j < allowed.size(); ++j) {
            if ((rest >> j & 1) != 0 && allowed[lowest][j]) {
                best[set] = std::max(best[set], 1 + best[rest & ~(1U << j)]);
            }
        }
    }
    return best.back();
}

} // namespace

TEST(Matching, IsAsLargeAsBruteForceFinds) {
    Random random(1);
    for (int trial = 0; trial < 500; ++trial) {
        const int count = 2 + static_cast<int>(random.below(10));
        std::vector allowed(count, std::vector<bool>(count));
        for (int edge = 0; edge < 3 * count / 2; ++edge) {
            const std::size_t i = random.below(count);
            const std::size_t j = random.below(count);
            allowed[i][j] = allowed[j][i] = i != j;
        }
        Matching matching(count, unmatched);
        maximise_matching(allowed, matching);
        for (int i = 0; i < count; ++i) {
            ASSERT_TRUE(matching[i] == unmatched ||
                        (allowed[i][matching[i]] && matching[matching[i]] == i));
        }
        ASSERT_EQ(count - std::ranges::count(matching, unmatched), 2 * largest_matching(allowed));
    }
}

TEST(Swiss, RepeatsNoPairingAndNoByeWhileThatCanBeAvoided) {
    Random random(1);
    for (int players = 4; players <= 21; ++players) {
        // Up to half as many rounds as players, a round without repeats always exists.
        const int rounds = players / 2;
        Schedule schedule(with_players(players),
                          format_named("swiss", 1, fmt::format(R"("rounds": {})", rounds)));
        const auto games =
            play_out(schedule, [&](PlayerId, PlayerId) { return both_seats[random.below(2)]; });
        std::set<std::pair<PlayerId, PlayerId>> pairings;
        for (const auto& [first, second] : games) {
            pairings.insert(std::minmax(first, second));
        }
        EXPECT_EQ(pairings.size(), std::size_t(rounds * (players / 2)));
        for (const Standing& line : standings_of(schedule)) {
            EXPECT_LE(line.byes, 1);
            EXPECT_EQ(line.wins + line.losses + line.byes, rounds);
        }
    }
}

// Many rounds have several maximum matchings. A stored tournament must get the same one whichever
// version resumes it.
TEST(Swiss, PairingsDoNotChangeBetweenVersions) {
    Random random(1);
    const auto coin_toss = [&](PlayerId, PlayerId) { return both_seats[random.below(2)]; };
    std::uint64_t hash = 0;
    for (int players = 4; players <= 40; ++players) {
        Schedule schedule(with_players(players),
                          format_named("swiss", 1, fmt::format(R"("rounds": {})", players / 2)));
        for (const auto& [first, second] : play_out(schedule, coin_toss)) {
            hash = derive_seed(hash, first * players + second);
        }
    }
    EXPECT_EQ(hash, 11819287464037843942U);
}

TEST(Swiss, RepeatsOnceItMust) {
    Schedule schedule(with_players(3), format_named("swiss", 1, R"("rounds": 6)"));
    EXPECT_EQ(play_out(schedule, lower_number_wins).size(), 6U);
    EXPECT_THAT(standings_of(schedule), Each(testing::Field(&Standing::byes, 2)));
}

TEST(Swiss, WinnersMeetAndBuchholzSumsTheOpponentsPoints) {
    Schedule schedule(with_players(4), format_named("swiss"));
    play_out(schedule, lower_number_wins);
    EXPECT_TRUE(schedule.ledger().find(1, 0, 2));
    const auto standings = standings_of(schedule);
    EXPECT_EQ(standings[0].points, 4);
    EXPECT_EQ(standings[0].buchholz, 2 + 2);
    EXPECT_EQ(standings[1].buchholz, 4 + 0);
}

} // namespace hexarena::test
