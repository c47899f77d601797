#include "tests/support/drifting_pool.hpp"

#include <algorithm>
#include <chrono>
#include <numeric>

#include <fmt/format.h>

#include "lib/ratings/stats/elo.hpp"
#include "tests/support/simulated_pool.hpp"

namespace hexarena::test {
namespace {

struct DriftingPlayer {
    double walk = 0;
    double eagerness = 0;
    int day = 0; ///< Of the last game, or of joining.
    int games = 0;
};

std::chrono::year_month_day date_of(double day) {
    using namespace std::chrono;
    return sys_days(year(2010) / 1 / 1) + days(static_cast<int>(day));
}

} // namespace

DriftingPool::DriftingPool(int players, int game_count, int years, const HistoryConstants& truth,
                           Random& random, Opponents opponents) {
    const int days = 365 * years;
    std::vector<DriftingPlayer> pool(players);
    for (DriftingPlayer& player : pool) {
        player = {truth.spread * normal_draw(random), 0.25 + 0.75 * random.unit(),
                  std::max(0, static_cast<int>(random.below(days)) - days / 2)};
    }
    std::ranges::sort(pool, {}, &DriftingPlayer::walk);
    // Somebody must be there to play the first game.
    pool[players / 2 - 1].day = pool[players / 2].day = 0;
    const auto strength = [&](const DriftingPlayer& player) {
        return player.walk + truth.learning * std::log1p(player.games / 5.0);
    };
    const auto play = [&](int first, int second, int day) {
        for (DriftingPlayer* player : {&pool[first], &pool[second]}) {
            player->walk +=
                truth.drift * std::sqrt((day - player->day) / 365.0) * normal_draw(random);
            player->day = day;
        }
        const double chance = expected_score(strength(pool[first]) - strength(pool[second]) + 30);
        const auto date = date_of(day);
        games.push_back({first, second, random.unit() < chance ? 1.0F : 0.0F,
                         12 * int(date.year()) + int(unsigned(date.month())), double(day)});
        ++pool[first].games;
        ++pool[second].games;
    };
    while (std::ssize(games) < game_count) {
        const int day = static_cast<int>(std::ssize(games) * days / game_count);
        const int first = static_cast<int>(random.below(players));
        const int second =
            opponents == Opponents::anyone
                ? static_cast<int>(random.below(players))
                : first + static_cast<int>(std::lround(normal_draw(random) * players / 4));
        if (second != first && second >= 0 && second < players && pool[first].day <= day &&
            pool[second].day <= day &&
            random.unit() < pool[first].eagerness * pool[second].eagerness) {
            play(first, second, day);
        }
    }
    for (int player = 0; player < players; ++player) {
        if (pool[player].games == 0) {
            play(player, (player + 1) % players, days);
        }
    }
    last_strengths.resize(players);
    std::ranges::transform(pool, last_strengths.begin(), strength);
    const double mean = std::reduce(last_strengths.begin(), last_strengths.end()) / players;
    for (double& last : last_strengths) {
        last -= mean;
    }
}

std::string DriftingPool::csv() const {
    std::string text = "first,second,winner,date\n";
    for (const TimedGame& game : games) {
        const auto date = date_of(game.time);
        text += fmt::format("p{},p{},p{},{}-{:02}-{:02}\n", game.first, game.second,
                            game.first_score > 0 ? game.first : game.second, int(date.year()),
                            unsigned(date.month()), unsigned(date.day()));
    }
    return text;
}

Coverage coverage_of_last_ratings(int players, int games, const HistoryConstants& truth, int pools,
                                  Opponents opponents, ErrorMethod errors) {
    Random random(1);
    Coverage coverage;
    for (int count = 0; count < pools; ++count) {
        const DriftingPool pool(players, games, 5, truth, random, opponents);
        const Fit fit = fit_whole_history(players, pool.games, {.errors = errors}).fit;
        for (int player = 0; player < players; ++player) {
            coverage.add(fit.ratings[player], pool.last_strengths[player]);
        }
    }
    return coverage;
}

} // namespace hexarena::test
