#include "tests/support/result_files.hpp"

#include <fmt/format.h>

#include "lib/base/os/file.hpp"

namespace hexarena::test {

void write_csv(const std::filesystem::path& path, const Tally& tally) {
    AtomicFile file(path);
    file.write("first,second,winner\n");
    for (const Matchup& game : tally.matchups) {
        file.write(fmt::format("p{},p{},p{}\n", game.first, game.second,
                               game.first_wins > 0 ? game.first : game.second));
    }
    file.commit();
}

void write_pgn(const std::filesystem::path& path, const Tally& tally) {
    AtomicFile file(path);
    for (const Matchup& game : tally.matchups) {
        file.write(
            fmt::format("[Event \"Pool\"]\n[Site \"?\"]\n[Date \"2024.01.01\"]\n[Round \"1\"]\n"
                        "[White \"p{0}\"]\n[Black \"p{1}\"]\n[Result \"{2}\"]\n\n{2}\n\n",
                        game.first, game.second, game.first_wins > 0 ? "1-0" : "0-1"));
    }
    file.commit();
}

} // namespace hexarena::test
