// The same tournament with each setting of adjudication. Times are wall times of `hex-tourney run`.

#include <algorithm>

#include <fmt/format.h>

#include "formats/source/source_reader.hpp"
#include "lib/base/core/error.hpp"
#include "tests/bench/analysis/parts.hpp"
#include "tests/support/sandbox.hpp"

namespace hexarena::test {
namespace {

/// hex-engine behind a script that holds back each move until 0.1 s after it was asked for.
constexpr const char* fixed_time_engine = R"sh(
coproc hex-engine "$@"
while read -r command; do
    timer=
    if [[ $command == *genmove* ]]; then sleep 0.1 & timer=$!; fi
    echo "$command" >&"${COPROC[1]}"
    answer=
    while read -r line <&"${COPROC[0]}" && [[ $line ]]; do answer+=$line$'\n'; done
    [[ $timer ]] && wait "$timer"
    echo "$answer"
done
)sh";

struct PlayedEvent {
    double seconds = 0;
    double moves = 0;
    std::vector<GameRecord> games;
};

/// With `restart`, a game's moves depend only on its seeds, and so are the same in every event.
PlayedEvent play_event(const std::string& settings) {
    const Sandbox sandbox;
    sandbox.write("engine.sh", fixed_time_engine);
    sandbox.write("t.json", "{" + settings + R"(, "games": 32, "concurrency": 4, "restart": true,
        "engines": [
        {"name": "a", "command": "bash engine.sh --playouts 2500 --seed {seed}"},
        {"name": "b", "command": "bash engine.sh --playouts 5000 --seed {seed}"}]})");
    PlayedEvent event{sandbox.must_run("hex-tourney run t.json --db t.db").seconds};
    SourceReader({.sources = {sandbox / "t.db"}}, [](const Diagnostic&) {
    }).read([&](const SourceGame& game) {
        event.moves += std::ssize(game.record.moves);
        event.games.push_back(game.record);
    });
    return event;
}

int count_other_winners(const PlayedEvent& adjudicated, const PlayedEvent& whole) {
    int count = 0;
    for (std::size_t index = 0; index < whole.games.size(); ++index) {
        const GameRecord& cut = adjudicated.games.at(index);
        if (std::ranges::mismatch(cut.moves, whole.games[index].moves).in1 != cut.moves.end()) {
            throw Error(fmt::format("game {} went differently with adjudication", index + 1));
        }
        count += cut.winner() != whole.games[index].winner() ? 1 : 0;
    }
    return count;
}

} // namespace

void measure_fixed_time_tournaments() {
    const PlayedEvent whole = play_event(R"("adjudicate": "none")");
    fmt::print("{} games on 11x11 at 0.1 s a move, four at a time: {} moves in {:.1f} s\n",
               whole.games.size(), whole.moves, whole.seconds);
    for (const double share : {0.0, 0.02}) {
        const PlayedEvent event =
            play_event(fmt::format(R"("adjudicate": "proof", "solver_share": {})", share));
        fmt::print("  solver_share {:g}: {:.1f} s; saves {:.1f}% of moves and {:.1f}% of the time; "
                   "another winner in {} games\n",
                   share, event.seconds, 100 * (1 - event.moves / whole.moves),
                   100 * (1 - event.seconds / whole.seconds), count_other_winners(event, whole));
    }
}

} // namespace hexarena::test
