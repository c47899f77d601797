#include <limits>

#include "lib/event/run/requests.hpp"
#include "tools/common/command.hpp"
#include "tools/hex-tourney/options.hpp"

namespace hexarena {

ToolCommand replay_command() {
    ToolCommand command("replay", 110, "Have a game played again, whole or from a move",
                        "hex-tourney replay league.db 17 --reason 'the machine was swapping'\n"
                        "hex-tourney replay final.db 3 --from-move 24 --reason 'operator error'");
    auto& request = submits<ReplayRequest>(command);
    command.option("GAME", request.game, "INT", "Its number, as `games` or `status` lists it")
        ->required();
    command.number("--from-move", request.kept_moves, 0, std::numeric_limits<int>::max(), "N",
                   "Keep the first N moves and their clocks, and go on from there");
    command.option("--reason", request.grounds, "TEXT", "Why; this is recorded");
    return command;
}

} // namespace hexarena
