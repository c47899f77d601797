#include "lib/event/run/requests.hpp"
#include "tools/common/command.hpp"
#include "tools/hex-tourney/options.hpp"

namespace hexarena {

ToolCommand resume_command() {
    ToolCommand command("resume", 150, "Let a paused run go on", "hex-tourney resume league.db");
    submits<ResumeRequest>(command);
    return command;
}

} // namespace hexarena
