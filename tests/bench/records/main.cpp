// hex-record on 70 MB of Little Golem games, against md5sum of the same file. The games are real
// ones if HEXARENA_SHARED is set, and else random ones of like length.

#include <algorithm>
#include <fstream>

#include <fmt/format.h>

#include "formats/games/sgf/little_golem.hpp"
#include "lib/core/error.hpp"
#include "lib/os/file.hpp"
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
        text += to_hsgf(record) + '\n';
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

Ran best_run(const Sandbox& sandbox, const std::string& command, int runs) {
    Ran best;
    for (int run = 0; run < runs; ++run) {
        const Ran ran = sandbox.run(command);
        // Two of the real games contradict themselves, so 1 is a normal status.
        if (ran.status > 1) {
            throw Error(command + " failed: " + ran.err);
        }
        best = run == 0 || ran.seconds < best.seconds ? ran : best;
    }
    return best;
}

} // namespace
} // namespace hexarena::test

int main() {
    using namespace hexarena::test;
    const Sandbox sandbox;
    write_input(sandbox);
    const Ran floor = best_run(sandbox, "md5sum games.txt", 5);
    const auto show = [&](std::string_view work, const Ran& ran) {
        fmt::print("{:<28}{:7.3f} s {:6.1f} x md5sum {:5} MB\n", work, ran.seconds,
                   ran.seconds / floor.seconds, ran.peak_kilobytes / 1000);
    };
    const Ran once = best_run(sandbox, "hex-record validate games.txt", 5);
    const Ran tenfold =
        best_run(sandbox, "for i in {1..10}; do cat games.txt; done | hex-record validate -", 1);
    show("md5sum", floor);
    show("validate", once);
    show("validate ten times as much", tenfold);
    for (const std::string format : {"jsonl", "sgf"}) {
        show("convert --to " + format,
             best_run(sandbox, "hex-record convert games.txt >/dev/null --to " + format, 2));
    }
    fmt::print("Ten times the input takes {:.1f} times as long.\n{}{}",
               tenfold.seconds / once.seconds, once.out, tenfold.out);
}
