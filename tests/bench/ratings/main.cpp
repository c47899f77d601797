// Times hex-rate as a whole command, beside reading the same file and, where HEXARENA_BAYESELO or
// HEXARENA_ORDO names them, beside its peers.

#include <algorithm>
#include <cmath>
#include <iostream>

#include <fmt/format.h>

#include "lib/ratings/stats/fit.hpp"
#include "tests/support/bench_parts.hpp"
#include "tests/support/drifting_pool.hpp"
#include "tests/support/result_files.hpp"
#include "tests/support/sandbox.hpp"
#include "tests/support/simulated_pool.hpp"

namespace hexarena::test {
namespace {

/// Opponents' ranks differ by a twentieth of the pool, unless `reach` says otherwise.
Tally simulate(int players, int games, double reach = 0) {
    Random random(1);
    return SimulatedPool::normal(players, random)
        .play_neighbours(games, reach > 0 ? reach : players / 20.0, random);
}

/// The median of `runs`.
double time_ours(const Sandbox& box, const std::string& arguments, int runs) {
    const double floor = box.must_run("grep -c '' pool").seconds;
    std::vector<Ran> all(runs);
    std::ranges::generate(all, [&] { return box.must_run("hex-rate " + arguments + " >out"); });
    std::ranges::sort(all, {}, &Ran::seconds);
    const Ran& median = all[runs / 2];
    std::cout << fmt::format("  hex-rate {}: {:.2f} s, {} MB; counting the lines takes {:.2f} s\n",
                             arguments, median.seconds, median.peak_kilobytes / 1000, floor)
              << std::flush;
    return median.seconds;
}

void time_peer(const Sandbox& box, const char* variable, const std::string& arguments,
               std::string_view input, double ours) {
    const auto peer = path_from_environment(variable);
    if (!peer) {
        std::cout << "  " << variable << " is not set\n";
        return;
    }
    const double theirs = box.must_run(shell_word(*peer) + arguments, input).seconds;
    std::cout << fmt::format("  {}: {:.1f} s, {:.0f} times as long\n", peer->filename().string(),
                             theirs, theirs / ours);
}

void against_peers() {
    std::cout << "2,000 players, 1,000,000 results as PGN, with exact errors\n";
    const Sandbox box;
    write_pgn(box / "pool", simulate(2000, 1'000'000));
    const double ours = time_ours(box, "table pool", 5);
    time_peer(box, "HEXARENA_BAYESELO", "", "readpgn pool\nelo\nmm 1\ncovariance\nratings\nx\nx\n",
              ours);
    time_peer(box, "HEXARENA_ORDO", " -q -W -d 0 -a 0 -z 200.242 -p pool -o out", "", ours);
}

void huge_pool(double reach) {
    std::cout << fmt::format("100,000 players, 10,000,000 results as CSV, ranks {} apart\n", reach);
    const Sandbox box;
    write_csv(box / "pool", simulate(100'000, 10'000'000, reach));
    time_ours(box, "table pool", 1);
    std::cout << "  " << box.must_run("grep approximate out").out;
}

void approximate_errors() {
    std::cout << "Approximate against exact errors, 3,000 players, 300,000 results\n";
    const Tally tally = simulate(3000, 300'000);
    const Fit exact = fit_ratings(tally, {.errors = ErrorMethod::exact});
    const Fit sampled = fit_ratings(tally, {.errors = ErrorMethod::sampled});
    std::vector<double> deviations(tally.players);
    std::ranges::transform(sampled.ratings, exact.ratings, deviations.begin(),
                           [](Rating a, Rating b) { return std::abs(a.se / b.se - 1); });
    std::ranges::sort(deviations);
    std::cout << fmt::format("  median deviation {:.2f}%, worst {:.2f}%\n",
                             100 * deviations[deviations.size() / 2], 100 * deviations.back());
}

void people_over_time() {
    double seconds_of_fewer = 0;
    for (const int players : {2000, 20'000}) {
        std::cout << fmt::format("{} people, {} results over ten years\n", players, 50 * players);
        const Sandbox box;
        Random random(1);
        box.write("pool", DriftingPool(players, 50 * players, 10, {}, random).csv());
        time_ours(box, "table pool --model static", 1);
        const double seconds = time_ours(box, "table pool --model history", 3);
        if (seconds_of_fewer > 0) {
            std::cout << fmt::format("  ten times the games take {:.1f} times as long\n",
                                     seconds / seconds_of_fewer);
        }
        seconds_of_fewer = seconds;
    }
}

void margins_over_time() {
    std::cout << "How often the 95% intervals of --model history hold the true last rating, and "
                 "their median half-width, against anyone and against people of like strength\n";
    for (const auto& [players, games] : {std::pair(20, 400), {300, 3000}, {300, 30'000}}) {
        for (const HistoryConstants& truth :
             {HistoryConstants{}, {200, 40, 0}, {300, 80, 0}, {400, 120, 0}, {120, 20, 70}}) {
            std::cout << fmt::format("  {} people, {} games; spread {}, drift {}, learning {}:",
                                     players, games, truth.spread, truth.drift, truth.learning);
            for (const Opponents opponents : {Opponents::anyone, Opponents::by_strength}) {
                Coverage found =
                    coverage_of_last_ratings(players, games, truth, 6000 / players, opponents);
                std::cout << fmt::format(" {:.1f}/{:.0f}", 100 * found.share(),
                                         found.median_margin());
            }
            std::cout << '\n' << std::flush;
        }
    }
}

void large_report() {
    std::cout << "A report of 1,000 players and 100,000 results\n";
    const Sandbox box;
    write_csv(box / "pool", simulate(1000, 100'000));
    time_ours(box, "report pool -o -", 3);
    std::cout << fmt::format("  the page has {} kB\n",
                             std::filesystem::file_size(box / "out") / 1000);
}

} // namespace
} // namespace hexarena::test

int main(int argc, char** argv) {
    using namespace hexarena::test;
    return run_parts(argc, argv,
                     {{"peers", against_peers},
                      {"huge", [] { huge_pool(5000); }},
                      {"ladder", [] { huge_pool(50); }},
                      {"errors", approximate_errors},
                      {"people", people_over_time},
                      {"margins", margins_over_time},
                      {"report", large_report}});
}
