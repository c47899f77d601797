#include "tests/support/simulated_pool.hpp"

#include <algorithm>
#include <numeric>

#include "lib/ratings/stats/elo.hpp"

namespace hexarena::test {

SimulatedPool SimulatedPool::normal(int players, Random& random) {
    std::vector<double> strengths(players);
    std::ranges::generate(strengths, [&] { return 300 * normal_draw(random); });
    std::ranges::sort(strengths);
    const double mean = std::reduce(strengths.begin(), strengths.end()) / players;
    for (double& strength : strengths) {
        strength -= mean;
    }
    return {strengths};
}

SimulatedPool SimulatedPool::ladder(int players, double range) {
    SimulatedPool pool;
    for (int player = 0; player < players; ++player) {
        pool.strengths.push_back(range * player / (players - 1) - range / 2);
    }
    return pool;
}

double SimulatedPool::first_chance(int first, int second, double opening) const {
    return expected_score(strengths[first] - strengths[second] + advantage + opening);
}

void SimulatedPool::play_pair(int a, int b, Tally& tally, Random& random, double opening) const {
    const bool a_won = random.unit() < first_chance(a, b, opening);
    const bool b_won = random.unit() < first_chance(b, a, opening);
    tally.add_pair(a, b, a_won, b_won);
}

Matchup SimulatedPool::play_neighbours(double reach, Random& random) const {
    const int first = static_cast<int>(random.below(strengths.size()));
    int second = first;
    while (second == first || second < 0 || second >= size()) {
        second = first + static_cast<int>(std::lround(reach * normal_draw(random)));
    }
    return {first, second, 1, random.unit() < first_chance(first, second) ? 1.0 : 0.0};
}

Tally SimulatedPool::play_neighbours(int games, double reach, Random& random) const {
    Tally tally{size(), std::vector<Matchup>(games)};
    std::ranges::generate(tally.matchups, [&] { return play_neighbours(reach, random); });
    return tally;
}

} // namespace hexarena::test
