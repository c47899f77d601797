#include <filesystem>
#include <iostream>
#include <optional>
#include <string>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "lib/base/os/file.hpp"
#include "lib/base/os/interrupts.hpp"
#include "lib/base/os/temporary_folder.hpp"
#include "lib/event/intake/lone_marking.hpp"
#include "lib/event/status/mark_sheet.hpp"
#include "lib/interface/tournament.hpp"
#include "tools/common/command.hpp"
#include "tools/common/diagnostic_printer.hpp"
#include "tools/common/standard_output.hpp"
#include "tools/hex-tourney/options.hpp"
#include "tools/hex-tourney/progress_display.hpp"

namespace hexarena {
namespace {

struct MarkOptions {
    std::filesystem::path file;
    std::filesystem::path submission;
    std::string protocol;
    std::filesystem::path database;
    std::optional<int> concurrency;
    bool no_sandbox = false;
    bool quiet = false;
    OutputFormat format = OutputFormat::text;
};

int mark_submission(const MarkOptions& options) {
    Interrupts interrupts;
    const TemporaryFolder folder;
    auto [config, found] = marking_of_one(options.file, options.submission, options.protocol,
                                          real_path(folder.path()) / "submission");
    config.concurrency = options.concurrency.value_or(config.concurrency);
    for (PlayerConfig& player : config.players) {
        player.entrant.engine.launch.confinement.sandbox &= !options.no_sandbox;
    }
    print_notice(fmt::format("It is taken to speak {}, and is started with: {}", found.protocol,
                             found.command));
    if (!found.build.empty()) {
        print_notice("It is built with: " + found.build);
    }
    for (const std::string& remark : found.remarks) {
        print_notice("Note: " + remark);
    }
    const Tournament tournament(config, {.database = options.database, .replay_changed = true});
    const auto played = play_with_lines(tournament, options.database, options.quiet, interrupts);
    if (!played) {
        return interrupts.exit_status();
    }
    const TournamentStatus& status = *played;
    const Standing& line = status.standings.front();
    if (options.format == OutputFormat::json) {
        write_json(status_json(status)["standings"].front());
    } else {
        std::cout << explain_mark(status, line);
    }
    if (interrupts.exit_status() != 0) {
        return interrupts.exit_status();
    }
    return line.mark && status.start_failures.empty() && !status.faults.contains(line.player) ? 0
                                                                                              : 1;
}

} // namespace

ToolCommand mark_command() {
    ToolCommand command("mark", 47, "Mark one submission as its course will, before handing it in",
                        "hex-tourney mark class.json my-engine/\n"
                        "hex-tourney mark class.json hand-in.zip --db my-games.db");
    auto& options = command.runs(mark_submission);
    command.option("CONFIG", options.file, "FILE", "The course's marking, with its references")
        ->required();
    command.option("SUBMISSION", options.submission, "PATH", "A folder, an archive or one file")
        ->required();
    add_course_protocol(command, options.protocol);
    command.option("--db", options.database, "FILE", "Keep the games, to look at them");
    command.number("--concurrency", options.concurrency, 1, most_concurrent_games, "N",
                   "Games at once (default: as in CONFIG)");
    command.flag("--no-sandbox", options.no_sandbox, "For a machine without bubblewrap");
    command.flag("--quiet", options.quiet, "Show faults and warnings, and no progress");
    command.format(options.format);
    return command;
}

} // namespace hexarena
