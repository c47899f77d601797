#include "tests/bench/tournament/large_fields.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "lib/base/process/process.hpp"
#include "lib/base/process/process_tree.hpp"
#include "tests/support/league.hpp"

namespace hexarena::test {
namespace {

/// A longer event is stopped after this many games. That is two batches of the largest adaptive
/// field, and four rounds of the largest Swiss.
constexpr int most_games = 8000;

struct FieldCost {
    double seconds_before_play = 0;
    double milliseconds_a_game = 0;
    double starts_a_game = 0;
};

/// Reads the manager's own clock when it announces its plan, and again at each game's line.
FieldCost measure_field(const std::string& format, int engines) {
    std::vector<std::string> entries;
    entries.reserve(engines);
    for (int number = 0; number < engines; ++number) {
        entries.push_back(
            entry(fmt::format("e{}", number),
                  (binary_dir() / "tests/bin/fake-engine").string() + " seed={seed} mark=starts"));
    }
    const League league(R"("board": 7, "concurrency": 2, )" + format, entries);
    Process manager({.arguments = {"sh", "-c", R"(exec "$0" run t.json --db t.db 2>&1 >/dev/null)",
                                   binary_dir() / "bin/hex-tourney"},
                     .folder = league.path()});
    std::optional<Seconds> first;
    Seconds last{};
    int games = 0;
    std::string unread;
    for (Deadline deadline(Seconds(600)); games < most_games;) {
        const auto bytes = manager.receive(deadline);
        if (!bytes || bytes->empty()) {
            break;
        }
        const Seconds used = figures_of(manager.child().id()).own_time;
        unread += *bytes;
        for (std::size_t end = 0; (end = unread.find('\n')) != unread.npos;) {
            if (unread.starts_with("Game ")) {
                ++games;
                last = std::max(last, used);
            } else if (unread.starts_with("Tournament (")) {
                first = used;
            }
            unread.erase(0, end + 1);
        }
    }
    if (!first || games == 0) {
        throw Error("no game was played with " + format);
    }
    // Each engine is also started once before the first game, to try it. Some stay running.
    const auto starts = std::ranges::count(league.read("starts"), '\n') - engines;
    return {first->count(), 1e3 * (last - *first).count() / games,
            static_cast<double>(starts) / games};
}

} // namespace

void bench_large_fields() {
    const std::vector<std::pair<std::string, std::string>> formats{
        {"round-robin", ""},
        {"gauntlet", R"(, "challengers": 4)"},
        {"swiss", ""},
        {"knockout", R"(, "games": 3)"},
        {"adaptive", R"(, "adaptive": {"budget": 20000})"},
        {"ladder", R"(, "games": 10)"}};
    for (const auto& [format, settings] : formats) {
        std::optional<double> smallest;
        for (const int engines : {30, 600, 2000}) {
            const FieldCost cost =
                measure_field(fmt::format(R"("format": "{}"{})", format, settings), engines);
            smallest = smallest.value_or(cost.milliseconds_a_game);
            fmt::print(
                "{:<12}{:5} engines: {:5.2f} ms a game, {:5.2f} x 30 engines; {:4.2f} starts "
                "a game; {:4.1f} s before the first\n",
                format, engines, cost.milliseconds_a_game, cost.milliseconds_a_game / *smallest,
                cost.starts_a_game, cost.seconds_before_play);
            std::fflush(stdout);
        }
    }
}

void bench_checkpoints() {
    for (const char* settings : {R"("concurrency": 1)", R"("concurrency": 2)",
                                 R"("concurrency": 4)", R"("max_engines": 8)"}) {
        const League league(
            fmt::format(R"("format": "ladder", "board": 5, "games": 20, {})", settings),
            {R"({"sweep": {"n": [1, 2, 3, 4, 5, 6, 8, 10, 12, 14, 16, 20, 24, 28, 32, 40]},
                 "command": ["sh", "-c",
                             "echo >>starts; exec hex-engine --playouts {n} --seed {seed}"]})"});
        league.must_run(League::command);
        fmt::print("A ladder of 16 with {}: {} starts\n", settings, league.read("starts").size());
    }
}

} // namespace hexarena::test
