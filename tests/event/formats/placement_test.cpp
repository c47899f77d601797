#include <cmath>

#include "lib/base/core/random.hpp"
#include "lib/event/formats/rated_batches.hpp"
#include "lib/ratings/stats/elo.hpp"
#include "tests/event/formats/simulation.hpp"
#include "tests/support/harness.hpp"

namespace hexarena::test {
namespace {

constexpr int anchor_count = 16;

double elo_of_anchor(PlayerId anchor) {
    return 200.0 * (anchor - 1);
}

Ledger among_anchors() {
    Ledger ledger = with_players(1 + anchor_count);
    for (PlayerId anchor = 1; anchor <= anchor_count; ++anchor) {
        ledger.anchors.push_back({anchor, {elo_of_anchor(anchor)}});
    }
    return ledger;
}

Oracle with_true_rating(double elo, Random& random) {
    return [elo, &random](PlayerId first, PlayerId second) {
        const double lead = first == 0 ? elo - elo_of_anchor(second) : elo_of_anchor(first) - elo;
        return random.unit() < expected_score(lead) ? Seat::first : Seat::second;
    };
}

TEST(Placement, FindsAnyRatingWithinSixtyEloInItsGames) {
    constexpr int trials = 200;
    int covered = 0;
    double widest = 0;
    for (int trial = 0; trial < trials; ++trial) {
        Random random(trial);
        const double truth = elo_of_anchor(anchor_count) * random.unit();
        Schedule schedule(among_anchors(), placement_format());
        ASSERT_EQ(play_out(schedule, with_true_rating(truth, random)).size(), 200U);
        const Ledger& ledger = schedule.ledger();
        const Estimate found =
            fit_ratings(tally_among(ledger, find_evidence(ledger), ledger.lineup),
                        {.anchors = ledger.anchors})
                .ratings.front();
        covered += found.low <= truth && truth <= found.high ? 1 : 0;
        widest = std::max(widest, found.margin());
    }
    EXPECT_GE(covered, 0.93 * trials);
    EXPECT_LT(widest, 63);
}

TEST(Placement, SpendsTheGamesOfAPlayerBeyondAnEndOnTheLastAnchor) {
    for (const auto& [truth, last] : {std::pair(9000, anchor_count), std::pair(-9000, 1)}) {
        Random random(1);
        Schedule schedule(among_anchors(), placement_format());
        const auto games = play_out(schedule, with_true_rating(truth, random));
        EXPECT_EQ(games.size(), 200U);
        EXPECT_GE(std::ranges::count(games, std::pair<PlayerId, PlayerId>(0, last)), 90);
    }
}

TEST(Placement, GoesOnFromAnyGameAsIfItHadNotStopped) {
    const Oracle oracle = [](PlayerId first, PlayerId second) {
        return (first == 0) == (first + second < 6) ? Seat::first : Seat::second;
    };
    Schedule whole(among_anchors(), placement_format());
    const auto expected = play_out(whole, oracle);
    for (const std::size_t stop : {1, 4, 37, 199}) {
        Schedule before(among_anchors(), placement_format());
        auto games = play_out(before, oracle, stop);
        Schedule after(before.ledger(), placement_format());
        std::ranges::copy(play_out(after, oracle), std::back_inserter(games));
        EXPECT_THAT(games, testing::UnorderedElementsAreArray(expected));
    }
}

} // namespace
} // namespace hexarena::test
