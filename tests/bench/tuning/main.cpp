// The mean regret of simulated tunings, beside that of averaged SPSA with fixed steps.

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "lib/base/core/random.hpp"
#include "lib/ratings/stats/elo.hpp"
#include "tests/event/formats/landscapes.hpp"

namespace hexarena::test {
namespace {

constexpr int seeds = 200;

std::vector<Landscape> further_landscapes() {
    const Values top{0.15, 0.62, 0.85, 0.35, 0.72, 0.45};
    const Regret round = bowl(top, {1, 1, 1});
    return {
        {"gentle", 4, bowl(top, {120, 80, 50, 30})},
        {"steep", 3, skew(top, {8000, 5000, 3000}, -4)},
        {"mixed", 6, bowl(top, {4000, 1000, 250, 60, 0, 0})},
        {"ridge", 2,
         [=](const Values& x) {
             return 900 * std::pow(x[0] + x[1] - 1, 2) + 70 * std::pow(x[0] - x[1] - 0.5, 2);
         }},
        {"plateau", 3, [=](const Values& x) { return 250 * (1 - std::exp(-round(x) / 0.2)); }},
        {"kink", 2,
         [=](const Values& x) { return 200 * std::abs(x[0] - 0.3) + 120 * std::abs(x[1] - 0.75); }},
        {"slope", 3, [=](const Values& x) {
             return 200 * x[0] + 60 * (1 - x[1]) + 400 * std::pow(x[2] - 0.3, 2);
         }}};
}

/// It recommends the mean of the last four fifths of its steps.
double averaged_spsa_regret(const Landscape& landscape, int games, std::uint64_t seed) {
    Random random(seed);
    Values x(landscape.parameters, 0.5);
    Values mean(x.size());
    Values signs = x;
    Values plus = x;
    Values minus = x;
    const int steps = games / 2;
    for (int step = 0; step < steps; ++step) {
        for (std::size_t i = 0; i < x.size(); ++i) {
            const double width =
                std::max(0.1, std::min({0.3 * std::pow(1 + step / 100.0, -0.15), x[i], 1 - x[i]}));
            signs[i] = random.below(2) == 0 ? -1 : 1;
            plus[i] = std::clamp(x[i] + width * signs[i], 0.0, 1.0);
            minus[i] = std::clamp(x[i] - width * signs[i], 0.0, 1.0);
        }
        const double chance = expected_score(landscape.regret(minus) - landscape.regret(plus));
        int lead = random.unit() < chance ? 1 : -1;
        lead += random.unit() < chance ? 1 : -1;
        for (std::size_t i = 0; i < x.size(); ++i) {
            x[i] = std::clamp(x[i] + 0.01 * lead * signs[i] / std::sqrt(1 + step / 50.0), 0.0, 1.0);
            mean[i] += 5 * step >= steps ? x[i] / (0.8 * steps) : 0;
        }
    }
    return landscape.regret(mean);
}

void compare_on(const Landscape& landscape) {
    fmt::print("{:8} {:6.0f}", landscape.name, landscape.regret(Values(landscape.parameters, 0.5)));
    for (const int games : {2000, 10'000}) {
        double peer = 0;
        for (int seed = 1; seed <= seeds; ++seed) {
            peer += averaged_spsa_regret(landscape, games, seed) / seeds;
        }
        fmt::print("  {:8.2f} {:8.2f} {:8.2f}", mean_regret(landscape, games, 1, seeds),
                   mean_regret(landscape, games, 64, seeds), peer);
    }
    fmt::print("\n");
}

} // namespace
} // namespace hexarena::test

int main() {
    using namespace hexarena::test;
    fmt::print("Mean regret in Elo, of {} runs.\n{:17}{:28}{}\n", seeds, "", "2,000 games",
               "10,000 games");
    fmt::print("{:8} {:>6}{}{}\n", "", "start", "    1 out   64 out     SPSA ",
               "    1 out   64 out     SPSA");
    std::ranges::for_each(standard_landscapes(), compare_on);
    std::ranges::for_each(further_landscapes(), compare_on);
}
