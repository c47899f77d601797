#include <algorithm>

#include "lib/commands/tourney/commands.hpp"
#include "lib/engines/program.hpp"
#include "lib/engines/protocols.hpp"

namespace hexarena {

std::pair<EngineSpec, Rules> engine_and_rules(const EngineFlags& flags) {
    EngineSpec given;
    given.name = flags.command.front();
    given.setup = flags.setup;
    given.dialect.base = flags.dialect;
    given.protocol = flags.protocol;
    given.entry = flags.entry;
    EngineSpec spec = engine_from_command(flags.command, given);
    const std::vector<std::string>& words = spec.launch.arguments;
    const auto agent = std::ranges::find_if(words, is_agent_file);
    spec.name = std::filesystem::path(agent == words.end() ? words.front() : *agent).filename();

    Rules rules{.swap = !flags.no_swap};
    if (flags.board) {
        rules.size = parse_board_flag(*flags.board);
    } else if (const int side = protocol_of(spec).abilities.usual_side; side > 0) {
        rules.size = {side, side};
    }
    return {spec, rules};
}

} // namespace hexarena
