// hex-record on 70 MB of Little Golem games, against md5sum of the same file. The games are real
// ones if HEXARENA_SHARED is set, and else random ones of like length.

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <vector>

#include <fmt/format.h>

#include "formats/games/registry.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/os/file.hpp"
#include "tests/support/random_game.hpp"
#include "tests/support/sandbox.hpp"

namespace hexarena::test {
namespace {

std::string random_exports() {
    Random random(1);
    std::string text;
    for (int number = 1; number <= 15'000; ++number) {
        GameRecord record{.rules = {.size = {13, 13}},
                          .event = "hex.ch.1.1.1",
                          .name = fmt::format("game #{}", number)};
        record.players = {{fmt::format("player {}", random.below(999)), "player 999"}};
        record.moves = random_game(record.rules, random).moves();
        record.moves.resize(std::min(record.moves.size() - 1, 1 + random.below(64)));
        record.result = {both_seats[(record.moves.size() + 1) % 2], Reason::resignation};
        text += hsgf_format.write({.record = record}, {});
    }
    return text;
}

std::string real_exports(const std::filesystem::path& shared) {
    std::string text;
    for (const auto& entry : std::filesystem::directory_iterator(shared / "corpus/little-golem")) {
        text += read_file(entry);
    }
    return text;
}

/// Writes the input without holding it, since a child's peak memory starts at its parent's.
void write_input(const Sandbox& sandbox) {
    const auto shared = path_from_environment("HEXARENA_SHARED");
    const std::string games = shared ? real_exports(*shared) : random_exports();
    std::ofstream file(sandbox / "games.txt");
    std::size_t size = 0;
    for (; size < 68'000'000; size += games.size()) {
        file << games;
    }
    fmt::print("{} games, {} MB\n", shared ? "Real" : "Random", size / 1'000'000);
}

/// The best of `runs` for each command. The commands take turns, so that a busy spell hits all
/// alike.
std::vector<Ran> best_runs(const Sandbox& sandbox, const std::vector<std::string>& commands,
                           int runs) {
    std::vector<Ran> best(commands.size());
    for (int run = 0; run < runs; ++run) {
        for (std::size_t index = 0; index < commands.size(); ++index) {
            const Ran ran = sandbox.run(commands[index]);
            // Two of the real games contradict themselves, so 1 is a normal status.
            if (ran.status > 1) {
                throw Error(commands[index] + " failed: " + ran.err);
            }
            best[index] = run == 0 || ran.seconds < best[index].seconds ? ran : best[index];
        }
    }
    return best;
}

/// Prints one line for a command, and returns its best run.
Ran time_command(const Sandbox& sandbox, std::string_view work, const std::string& command,
                 int runs) {
    const std::vector<Ran> best = best_runs(sandbox, {"md5sum games.txt", command}, runs);
    const Ran& ours = best[1];
    fmt::print("{:<28}{:7.3f} s {:4} MB {:6.1f} x md5sum ({:.3f} s)\n", work, ours.seconds,
               ours.peak_kilobytes / 1000, ours.seconds / best[0].seconds, best[0].seconds);
    std::fflush(stdout);
    return ours;
}

} // namespace
} // namespace hexarena::test

int main() {
    using namespace hexarena::test;
    const Sandbox sandbox;
    write_input(sandbox);
    const Ran once = time_command(sandbox, "validate", "hex-record validate games.txt", 7);
    const Ran piped = time_command(sandbox, "validate through a pipe",
                                   "cat games.txt | hex-record validate -", 3);
    // A pipe is read on one thread, so this shows how much the machine's second core can give.
    const Ran twice =
        time_command(sandbox, "two of those at once",
                     "for i in 1 2; do cat games.txt | hex-record validate - & done; wait", 3);
    fmt::print("Two cores do {:.2f} times the work of one.\n", 2 * piped.seconds / twice.seconds);
    const Ran tenfold =
        time_command(sandbox, "the same, ten times as much",
                     "for i in {1..10}; do cat games.txt; done | hex-record validate -", 1);
    for (const std::string format : {"jsonl", "moves", "sgf"}) {
        time_command(sandbox, "convert --to " + format,
                     "hex-record convert games.txt >/dev/null --to " + format,
                     format == "jsonl" ? 5 : 2);
    }
    sandbox.must_run("hex-record convert games.txt --to hexworld >urls.txt; gzip -1 -k games.txt");
    time_command(sandbox, "validate as board URLs", "hex-record validate urls.txt", 2);
    time_command(sandbox, "validate as gzip", "hex-record validate games.txt.gz", 3);
    fmt::print("Ten times the input takes {:.1f} times as long.\n{}{}",
               tenfold.seconds / piped.seconds, once.out, tenfold.out);
}
