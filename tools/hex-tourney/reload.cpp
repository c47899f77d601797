#include "lib/event/run/requests.hpp"
#include "tools/common/command.hpp"
#include "tools/hex-tourney/options.hpp"

namespace hexarena {

ToolCommand reload_command() {
    ToolCommand command("reload", 160, "Make a run read its file again, and take in new engines",
                        "hex-tourney reload league.db");
    submits<ReloadRequest>(command);
    return command;
}

} // namespace hexarena
