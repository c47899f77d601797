#include "lib/event/status/status.hpp"

#include <filesystem>

#include "formats/table/table.hpp"
#include "lib/event/executors/executor_kinds.hpp"
#include "lib/event/store/database.hpp"
#include "tools/common/command.hpp"
#include "tools/common/diagnostic_printer.hpp"
#include "tools/hex-tourney/options.hpp"
#include "tools/hex-tourney/status_output.hpp"

namespace hexarena {

ToolCommand status_command() {
    ToolCommand command(
        "status", 20,
        "Show standings, crosstable, ratings, faults and use of time, also during a run",
        "hex-tourney status league.db\nhex-tourney status league.db --format json");
    const auto& database = add_database_argument(command);
    auto& format = command.keep(OutputFormat::text);
    command.table_format(format);
    command.runs([&] {
        Database open(database, Database::Access::read, print_notice);
        const TournamentStatus status = load_status(open);
        write_status(status, survey_remote_work(open), format);
        return 0;
    });
    return command;
}

} // namespace hexarena
