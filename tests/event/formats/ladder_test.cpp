#include <cmath>

#include "lib/base/core/random.hpp"
#include "lib/event/formats/rated_batches.hpp"
#include "lib/ratings/stats/elo.hpp"
#include "tests/event/formats/simulation.hpp"
#include "tests/support/harness.hpp"

namespace hexarena::test {
namespace {

AnyFormat ladder_format() {
    return format_named("ladder", 40);
}

TEST(Ladder, PlaysOnlyTheNewcomersWhereverTheyStand) {
    Schedule before(with_players(5), ladder_format());
    EXPECT_EQ(play_out(before, first_seat_wins).size(), 4U * 40);
    Ledger ledger = before.ledger();
    ledger.player_count = 7;
    ledger.change_lineup({5, 0, 1, 2, 6, 4});
    Schedule after(ledger, ladder_format());
    after.replan();
    EXPECT_EQ(after.games_left(), 2 * 40);
    const auto games = play_out(after, first_seat_wins);
    EXPECT_EQ(games.size(), 2U * 40);
    for (const auto& [first, second] : games) {
        EXPECT_TRUE(std::max(first, second) >= 5 && first != 3 && second != 3);
    }
}

TEST(Ladder, RatesCheckpointsBetterThanARoundRobinOfMoreGames) {
    constexpr int players = 20;
    constexpr double step = 100;
    const auto mean_error = [&](const AnyFormat& format) {
        double squares = 0;
        for (int seed = 0; seed < 8; ++seed) {
            Random random(seed);
            Schedule schedule(with_players(players), format);
            play_out(schedule, [&](PlayerId first, PlayerId second) {
                return random.unit() < expected_score(step * (first - second)) ? Seat::first
                                                                               : Seat::second;
            });
            const Ledger& ledger = schedule.ledger();
            const Fit fit = fit_ratings(tally_among(ledger, find_evidence(ledger), ledger.lineup));
            for (PlayerId player = 1; player < players; ++player) {
                squares += std::pow(fit.difference(player, player - 1).value().elo - step, 2);
            }
        }
        return std::sqrt(squares / 8 / (players - 1));
    };
    EXPECT_LT(mean_error(ladder_format()),
              mean_error(format_named("round-robin", 6))); // 760 and 1,140 games
}

} // namespace
} // namespace hexarena::test
