#include "lib/event/run/requests.hpp"
#include "tools/common/command.hpp"
#include "tools/hex-tourney/options.hpp"

namespace hexarena {

ToolCommand overrule_command() {
    ToolCommand command(
        "overrule", 120, "Change a game's result; the original is kept",
        "hex-tourney overrule league.db 17 --winner mohex --reason 'operator error'");
    auto& request = submits<OverruleRequest>(command);
    command.option("GAME", request.game, "INT", "Its number, as `games` lists it")->required();
    command.option("--reason", request.grounds, "TEXT", "Why; this is recorded")->required();
    command.option("--winner", request.winner, "TEXT", "A player's name, first, second or none")
        ->required();
    return command;
}

} // namespace hexarena
