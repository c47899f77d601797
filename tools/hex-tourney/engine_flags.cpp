#include "tools/hex-tourney/engine_flags.hpp"

#include <algorithm>

#include "lib/engines/program.hpp"
#include "lib/engines/protocols.hpp"
#include "lib/event/config/run_flags.hpp"
#include "tools/common/options.hpp"

namespace hexarena {

void add_engine_flags(CLI::App& command, EngineFlags& flags, const std::string& command_help) {
    command.add_option("COMMAND", flags.command, command_help)->required();
    add_word(command, "--protocol", protocol_names(), "What it speaks (default: gtp)",
             [&flags](int index) { flags.protocol = protocol_names()[index]; });
    command.add_option("--entry", flags.entry, "The class or function of a Python agent")
        ->type_name("NAME");
    add_word(command, "--dialect", dialect_names(), "Its dialect of GTP (default: detected)",
             [&flags](int index) { flags.dialect = dialect_names()[index]; });
    command.add_option("--setup", flags.setup, "A GTP command to send after each start")
        ->type_name("COMMAND")
        ->allow_extra_args(false);
    command.add_option("--board", flags.board, "A side, or COLUMNSxROWS (default: the protocol's)")
        ->type_name("SIZE");
    command.add_flag("--no-swap", flags.no_swap, "Play without the swap rule");
    command.positionals_at_end();
}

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
