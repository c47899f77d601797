#include "lib/event/run/requests.hpp"
#include "tools/common/command.hpp"
#include "tools/hex-tourney/options.hpp"

namespace hexarena {

ToolCommand pause_command() {
    ToolCommand command("pause", 140, "Stop all clocks at once, and make the run wait",
                        "hex-tourney pause league.db\nhex-tourney pause league.db --finish-games");
    auto& request = submits<PauseRequest>(command);
    command.flag("--finish-games", request.finishes_games, "Let the running games finish");
    return command;
}

} // namespace hexarena
