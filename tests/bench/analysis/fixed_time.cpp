// The same tournament with each setting of adjudication. Times are wall times of `hex-tourney run`.

#include <fmt/format.h>

#include "lib/source/source_reader.hpp"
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
    std::vector<Seat> winners;
};

PlayedEvent play_event(const std::string& settings) {
    const Sandbox sandbox;
    sandbox.write("engine.sh", fixed_time_engine);
    sandbox.write("t.json", "{" + settings + R"(, "games": 32, "concurrency": 4, "engines": [
        {"name": "a", "command": "bash engine.sh --playouts 2500 --seed {seed}"},
        {"name": "b", "command": "bash engine.sh --playouts 5000 --seed {seed}"}]})");
    PlayedEvent event{sandbox.must_run("hex-tourney run t.json --db t.db").seconds};
    SourceReader({.sources = {sandbox / "t.db"}}, [](const Diagnostic&) {
    }).read([&](const SourceGame& game) {
        event.moves += std::ssize(game.record.moves);
        event.winners.push_back(game.record.result.value().winner);
    });
    return event;
}

} // namespace

void measure_fixed_time_tournaments() {
    const PlayedEvent whole = play_event(R"("adjudicate": "none")");
    fmt::print("{} games on 11x11 at 0.1 s a move, four at a time: {} moves in {:.1f} s\n",
               whole.winners.size(), whole.moves, whole.seconds);
    for (const double share : {0.0, 0.02}) {
        const PlayedEvent event =
            play_event(fmt::format(R"("adjudicate": "proof", "solver_share": {})", share));
        int other_winners = 0;
        for (std::size_t index = 0; index < whole.winners.size(); ++index) {
            other_winners += event.winners.at(index) != whole.winners[index] ? 1 : 0;
        }
        fmt::print("  solver_share {:g}: {:.1f} s; saves {:.1f}% of moves and {:.1f}% of the time; "
                   "another winner in {} games\n",
                   share, event.seconds, 100 * (1 - event.moves / whole.moves),
                   100 * (1 - event.seconds / whole.seconds), other_winners);
    }
}

} // namespace hexarena::test
