#include "tools/hex-tourney/options.hpp"

#include <algorithm>

#include "lib/engines/program.hpp"
#include "lib/engines/protocols.hpp"
#include "lib/event/config/run_flags.hpp"
#include "lib/web/report/live_report.hpp"
#include "tools/common/diagnostic_printer.hpp"

namespace hexarena {

const std::filesystem::path& add_database_argument(ToolCommand& command) {
    auto& database = command.keep<std::filesystem::path>();
    command.option("DB", database, "FILE", "A tournament database")->required();
    return database;
}

int submit_request(const std::filesystem::path& database, const OrganiserRequest& request) {
    print_notice(submit(database, request, print_notice,
                        [](Database& changed) { rewrite_kept_report(changed, print_notice); }));
    return 0;
}

CLI::Option* add_page_options(ToolCommand& command, std::string& address, bool& shows_commands) {
    address = "127.0.0.1";
    CLI::Option* bind =
        command.option("--bind", address, "ADDRESS",
                       "The address to listen on (default: 127.0.0.1; 0.0.0.0 for all)");
    command.flag("--show-commands", shows_commands,
                 "Also show the engines' command lines and set-up in the page");
    return bind;
}

void add_course_protocol(ToolCommand& command, std::string& protocol) {
    command.word("--protocol", protocol_names(),
                 "The course's protocol (default: what each submission shows)",
                 [&protocol](int index) { protocol = protocol_names()[index]; });
}

void add_engine_flags(ToolCommand& command, EngineFlags& flags, const std::string& command_help) {
    command.option("COMMAND", flags.command, "TEXT", command_help)->required();
    command.word("--protocol", protocol_names(), "What it speaks (default: gtp)",
                 [&flags](int index) { flags.protocol = protocol_names()[index]; });
    command.option("--entry", flags.entry, "NAME", "The class or function of a Python agent");
    command.word("--dialect", dialect_names(), "Its dialect of GTP (default: detected)",
                 [&flags](int index) { flags.dialect = dialect_names()[index]; });
    command.option("--setup", flags.setup, "COMMAND", "A GTP command to send after each start");
    command.option("--board", flags.board, "SIZE",
                   "A side, or COLUMNSxROWS (default: the protocol's)");
    command.flag("--no-swap", flags.no_swap, "Play without the swap rule");
    command.flag("--knows-no-swap", flags.knows_no_swap,
                 "Show it a swap as a new game with the sides exchanged");
    command.app()->positionals_at_end();
}

std::pair<EngineSpec, Rules> engine_and_rules(const EngineFlags& flags) {
    EngineSpec given;
    given.name = flags.command.front();
    given.setup = flags.setup;
    given.dialect.base = flags.dialect;
    given.protocol = flags.protocol;
    given.entry = flags.entry;
    given.knows_swap = !flags.knows_no_swap;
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
