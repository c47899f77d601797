// What 200 spectators of `run --serve` do to the engines' clocks.

#include <algorithm>
#include <future>
#include <mutex>
#include <numeric>
#include <set>

#include <fmt/format.h>

#include "lib/base/os/host.hpp"
#include "tests/support/bench_parts.hpp"
#include "tests/support/league.hpp"
#include "tests/support/web_client.hpp"

namespace hexarena::test {
namespace {

/// Spectators, each on a thread that gives way to the engines, as if it were on another machine.
class Crowd {
public:
    Crowd(const std::string& url, int size) {
        for (int number = 0; number < size; ++number) {
            threads_.emplace_back([=, this](const std::stop_token& stop) {
                lower_thread_priority();
                std::this_thread::sleep_for(Seconds(0.8 * number / size));
                try {
                    number % 4 == 0 ? stall(url, number % 8 == 0, stop) : follow(url, stop);
                } catch (const Error&) { // NOLINT(bugprone-empty-catch): the run has ended
                }
            });
        }
    }

    /// Sends everybody away, and returns the seconds that each round of news took to fetch.
    std::vector<double> dismiss() {
        std::ranges::for_each(threads_, &std::jthread::request_stop);
        threads_.clear();
        return waits_;
    }

private:
    /// Asks for what the page asks for.
    void follow(const std::string& url, const std::stop_token& stop) {
        const auto get = [&](const std::string& path) {
            return WebClient(url, get_request(path)).reply();
        };
        get("/");
        std::string shown;
        std::set<std::string> parts;
        for (; !stop.stop_requested(); std::this_thread::sleep_for(Seconds(0.8))) {
            const auto start = std::chrono::steady_clock::now();
            const std::string live = get("/live.json");
            const std::size_t body = std::min(live.find('{'), live.size());
            const std::string revision = live.substr(body, live.find(',', body) - body);
            const std::string data =
                std::exchange(shown, revision) == revision ? "" : get("/data.json");
            for (auto end = data.find(".json\""); end != data.npos;
                 end = data.find(".json\"", end + 1)) {
                if (const std::string name = data.substr(end - 16, 21); parts.insert(name).second) {
                    get("/games/" + name);
                }
            }
            const std::scoped_lock lock(mutex_);
            waits_.push_back(Seconds(std::chrono::steady_clock::now() - start).count());
        }
    }

    /// Never ends its request, or never reads the reply.
    static void stall(const std::string& url, bool in_request, const std::stop_token& stop) {
        while (!stop.stop_requested()) {
            const WebClient client(url, in_request ? "GET / HT" : get_request("/"));
            std::this_thread::sleep_for(Seconds(4));
        }
    }

    std::mutex mutex_;
    std::vector<double> waits_;
    std::vector<std::jthread> threads_;
};

double quantile(std::vector<double> values, double share) {
    std::ranges::sort(values);
    return values.at(static_cast<std::size_t>(share * static_cast<double>(values.size() - 1)));
}

/// Plays the league before a crowd, prints what its moves were charged, and returns their mean.
double play_before(const League& league, int spectators) {
    league.run("rm -f t.db progress");
    auto run = std::async(std::launch::async, [&] { league.play("--serve 0 --quiet 2>progress"); });
    // A sandbox runs one command at a time.
    const Ran url = Sandbox().must_run(fmt::format(
        "for _ in {{1..1000}}; do grep -so 'http://.*' {} && exit; sleep 0.01; done; false",
        shell_word(league / "progress")));
    Crowd crowd(url.out, spectators);
    run.get();
    const std::vector<double> waits = crowd.dismiss();

    std::vector<double> charges;
    int time_losses = 0;
    for (const GameRecord& game : league.games()) {
        time_losses += game.result->reason == Reason::time ? 1 : 0;
        charges.insert(charges.end(), game.seconds.begin() + 1, game.seconds.end());
    }
    const double mean = std::reduce(charges.begin(), charges.end()) / double(charges.size());
    fmt::print(
        "{:4} spectators: {} time losses in {} moves; a move {:.2f} ms on average, {:.1f} at "
        "the 99th percentile, {:.1f} at most",
        spectators, time_losses, charges.size(), 1e3 * mean, 1e3 * quantile(charges, 0.99),
        1e3 * quantile(charges, 1));
    fmt::print("{}\n", waits.empty() ? ""
                                     : fmt::format("; {} fetches of news, the slowest {:.2f} s",
                                                   waits.size(), quantile(waits, 1)));
    return mean;
}

void compare_with_empty_hall(const League& league) {
    std::vector<double> ratios;
    for (int round = 0; round < 5; ++round) {
        const double alone = play_before(league, 0);
        ratios.push_back(play_before(league, 200) / alone);
    }
    fmt::print("With spectators a move is charged {:.3f} times as much\n", quantile(ratios, 0.5));
}

void bench_waiting_engines() {
    fmt::print("8 games at once; engines sleep 50 ms of their 100 ms a move, with no margin\n");
    compare_with_empty_hall(
        League(R"("board": 7, "games": 32, "concurrency": 8, "time": "0.1/move", "margin": 0)",
               {fake("a", "sleep=0.05"), fake("b", "sleep=0.05")}));
}

void bench_searching_engines(unsigned spare_processors) {
    const unsigned games = std::max(1U, std::thread::hardware_concurrency() - spare_processors);
    fmt::print("{} at once, with the same fixed searches; processors to spare: {}\n", games,
               spare_processors);
    const std::string command = "hex-engine --playouts 10000 --seed {seed}";
    compare_with_empty_hall(League(
        fmt::format(R"("games": {}, "concurrency": {}, "restart": true, "evaluations": true)",
                    6 * games, games),
        {entry("a", command), entry("b", command)}));
}

} // namespace
} // namespace hexarena::test

int main(int argc, char** argv) {
    using namespace hexarena::test;
    return run_parts(argc, argv,
                     {{"waiting", bench_waiting_engines},
                      {"searching", [] { bench_searching_engines(1); }},
                      {"crowded", [] { bench_searching_engines(0); }}});
}
