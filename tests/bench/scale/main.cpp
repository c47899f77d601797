// Plays the games that define the reference scale again, and prints the rungs' values. The games
// are the same on every machine, so it fails unless their results are those that are shipped.

#include <atomic>
#include <cstdlib>
#include <thread>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lib/event/config/reference_scale.hpp"
#include "lib/event/config/scale_games.hpp"
#include "tests/support/bench_parts.hpp"
#include "tests/support/rung_games.hpp"

namespace hexarena::test {
namespace {

LinkPairs play_link(int side, int rung, int pairs) {
    std::array<std::atomic<int>, 3> counts{};
    std::atomic<int> next = 0;
    std::vector<std::jthread> threads(std::max(1U, std::thread::hardware_concurrency()));
    for (std::jthread& thread : threads) {
        thread = std::jthread([&] {
            for (int pair = next++; pair < pairs; pair = next++) {
                ++counts.at(play_rung_pair(side, rung, pair));
            }
        });
    }
    threads.clear();
    return {counts[0], counts[1], counts[2]};
}

bool replays_alike(const ScaleGames& games) {
    fmt::print(
        "{0}x{0}: each rung's Elo, and its pairs lost, split and won against the one below\n",
        games.side);
    bool is_alike = true;
    for (int rung = 1; rung <= top_rung; ++rung) {
        const LinkPairs& shipped = games.links.at(rung - 1);
        const LinkPairs played = play_link(games.side, rung, shipped[0] + shipped[1] + shipped[2]);
        const Estimate value = rung_rating({games.side, games.side}, rung).value();
        fmt::print("{:4}{:7.0f} ± {:<4.0f}{:6}{}\n", rung, value.elo, value.margin(),
                   fmt::join(played, ""),
                   played == shipped ? "" : fmt::format("  not {}", fmt::join(shipped, ", ")));
        is_alike &= played == shipped;
    }
    return is_alike;
}

} // namespace
} // namespace hexarena::test

int main(int argc, char** argv) {
    using namespace hexarena::test;
    bool is_alike = true;
    std::vector<BenchPart> parts;
    parts.reserve(hexarena::scale_games.size());
    for (const hexarena::ScaleGames& games : hexarena::scale_games) {
        parts.push_back(
            {fmt::format("{0}x{0}", games.side), [&] { is_alike &= replays_alike(games); }});
    }
    const int status = run_parts(argc, argv, parts);
    return is_alike ? status : EXIT_FAILURE;
}
