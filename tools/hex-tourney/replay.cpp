#include "lib/event/run/requests.hpp"
#include "tools/common/command.hpp"
#include "tools/hex-tourney/options.hpp"

namespace hexarena {

ToolCommand replay_command() {
    ToolCommand command("replay", 110, "Set a game's result aside, so that it is played again",
                        "hex-tourney replay league.db 17 --reason 'the machine was swapping'");
    auto& request = submits<ReplayRequest>(command);
    command.option("GAME", request.game, "INT", "Its number, as `games` lists it")->required();
    command.option("--reason", request.grounds, "TEXT", "Why; this is recorded");
    return command;
}

} // namespace hexarena
