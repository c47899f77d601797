#include <filesystem>
#include <utility>

#include "lib/event/config/run_flags.hpp"
#include "lib/event/executors/executor_kinds.hpp"
#include "lib/event/run/run_start.hpp"
#include "lib/web/report/live_report.hpp"
#include "tools/common/command.hpp"
#include "tools/common/diagnostic_printer.hpp"

namespace hexarena {
namespace {

struct InitOptions {
    RunFlags flags;
    PlayOptions play{.executors = all_executors()};
};

int init_event(InitOptions& options) {
    if (options.play.database.empty()) {
        options.play.database = default_database(options.flags);
    }
    set_up_event({make_config(options.flags), options.play}, print_notice);
    Database database(options.play.database, Database::Access::write, print_notice);
    start_kept_report(database, print_notice);
    return 0;
}

} // namespace

ToolCommand init_command() {
    ToolCommand command("init", 15, "Make a tournament's database and pairings, and start nothing",
                        "hex-tourney init olympiad.json\nhex-tourney enter olympiad.db records/");
    auto& options = command.runs(init_event);
    command.option("CONFIG", options.flags.file, "FILE", "A tournament in JSON")->required();
    command.option("--db", options.play.database, "FILE", "The database (default: beside CONFIG)");
    command.flag("--accept-changes", options.play.accept_changes,
                 "Go on although a rule has changed; this is recorded");
    command.force({&options.play.force});
    return command;
}

} // namespace hexarena
