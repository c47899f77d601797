#include "lib/event/status/status.hpp"

#include <filesystem>

#include "formats/table/table.hpp"
#include "lib/event/executors/executor_kinds.hpp"
#include "lib/event/store/database.hpp"
#include "tools/common/diagnostic_printer.hpp"
#include "tools/common/options.hpp"
#include "tools/common/program.hpp"
#include "tools/hex-tourney/status_output.hpp"

namespace hexarena {
namespace {

struct StatusOptions {
    std::filesystem::path database;
    OutputFormat format = OutputFormat::text;
};

void add_status_options(CLI::App& command, StatusOptions& options) {
    add_database_argument(command, options.database);
    add_table_format_option(command, options.format);
}

int print_status(const StatusOptions& options) {
    Database database(options.database, Database::Access::read, print_notice);
    const TournamentStatus status = load_status(database);
    write_status(status, survey_remote_work(database), options.format);
    return 0;
}

} // namespace

ToolCommand status_command() {
    return {.name = "status",
            .place = 20,
            .summary =
                "Show standings, crosstable, ratings, faults and use of time, also during a run",
            .examples = "hex-tourney status league.db\nhex-tourney status league.db --format json",
            .define = options_and_work(add_status_options, print_status)};
}

} // namespace hexarena
