#include "lib/event/status/status.hpp"

#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "formats/table/table.hpp"
#include "lib/event/executors/executor_kinds.hpp"
#include "lib/event/status/overview.hpp"
#include "lib/event/store/database.hpp"
#include "tools/common/command.hpp"
#include "tools/common/diagnostic_printer.hpp"
#include "tools/common/standard_output.hpp"
#include "tools/hex-tourney/status_output.hpp"

namespace hexarena {
namespace {

struct StatusOptions {
    std::vector<std::string> databases;
    bool lists = false;
    OutputFormat format = OutputFormat::text;
};

int list_events(const StatusOptions& options) {
    std::vector<EventOverview> events;
    int exit_status = 0;
    for (const std::string& file : options.databases) {
        if (const auto& event = events.emplace_back(load_overview(file, print_notice));
            !event.error.empty()) {
            print_notice("hex-tourney: error: " + event.error);
            exit_status = 1;
        }
    }
    const auto table_of = [&](const auto& all) { return overview_table(all, options.format); };
    write_result(options.format, overview_json, table_of, events);
    return exit_status;
}

int show_status(const StatusOptions& options) {
    if (options.lists || options.databases.size() > 1) {
        return list_events(options);
    }
    Database open(options.databases.front(), Database::Access::read, print_notice);
    const TournamentStatus status = load_status(open);
    write_status(status, survey_remote_work(open), options.format);
    return 0;
}

} // namespace

ToolCommand status_command() {
    ToolCommand command(
        "status", 20,
        "Show standings, crosstable, ratings, faults and use of time, also during a run",
        "hex-tourney status league.db\nhex-tourney status league.db --format json\n"
        "hex-tourney status tests/*.db");
    auto& options = command.runs(show_status);
    command
        .option("DB", options.databases, "FILE",
                "A tournament database; several are listed, with a line for each")
        ->required();
    command.flag("--list", options.lists, "List even a single database as one line");
    command.table_format(options.format);
    return command;
}

} // namespace hexarena
