#include "lib/event/run/output_checks.hpp"

#include <system_error>

#include <fmt/format.h>

#include "formats/source/input.hpp"
#include "formats/source/overwrite_checks.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/base/os/file.hpp"
#include "lib/base/process/program_file.hpp"
#include "lib/engines/program.hpp"
#include "lib/event/run/run_observers.hpp"

namespace hexarena {
namespace {

bool is_same_file(const std::filesystem::path& one, const std::filesystem::path& another) {
    std::error_code unknown;
    return !another.empty() &&
           (equivalent(one, another, unknown) || weakly_canonical(absolute(one), unknown) ==
                                                     weakly_canonical(absolute(another), unknown));
}

/// The files that a run reads or stores games in, each with a description for messages.
std::vector<std::pair<std::filesystem::path, std::string>>
files_in_use(const TournamentConfig& config, const std::filesystem::path& database) {
    std::vector<std::pair<std::filesystem::path, std::string>> inputs{
        {config.file, "the tournament's file"},
        {config.openings.source, "the file of openings"},
        {database, "the database"}};
    for (const std::string_view suffix : database_companion_suffixes) {
        inputs.emplace_back(database.string().append(suffix), "the database");
    }
    for (const PlayerConfig& player : config.players) {
        Launch launch = player.entrant.engine.launch;
        if (const auto program = player.entrant.has_process()
                                     ? find_program(launch.arguments.front(), player.base_folder)
                                     : std::nullopt) {
            launch.arguments.front() = *program;
            for (const std::filesystem::path& file : program_files(launch)) {
                inputs.emplace_back(file, "an engine's program");
            }
        }
    }
    return inputs;
}

} // namespace

void require_distinct_outputs(const TournamentConfig& config, const std::filesystem::path& database,
                              bool is_forced) {
    for (const PlayerConfig& player : config.players) {
        for (const std::string& file : player.files) {
            const auto listed = normal_path(player.entrant.engine.launch.folder / file);
            for (const std::filesystem::path& output : {database, config.log, config.report}) {
                if (!output.empty() && lies_within(normal_path(absolute(output)), listed)) {
                    throw UsageError(
                        fmt::format(R"({} is written to, so it cannot be among the "files" of {})",
                                    output.string(), in_quotes(player.entrant.engine.name)));
                }
            }
        }
    }
    if (config.log.empty() && config.report.empty()) {
        return;
    }
    const auto inputs = files_in_use(config, database);
    for (const std::filesystem::path& output : {config.log, config.report}) {
        const auto refuse = [&](const std::string& what) {
            throw UsageError(fmt::format("{} is {}, and cannot be the log or the report",
                                         output.string(), what));
        };
        for (const auto& [input, what] : inputs) {
            if (!output.empty() && is_same_file(output, input)) {
                refuse(what);
            }
        }
    }
    if (!config.log.empty() && is_same_file(config.log, config.report)) {
        throw UsageError(config.log.string() + " cannot be both the log and the report");
    }
    OutputFile{config.log, is_forced}.require_replaceable({"a log", ProtocolLog::recognises});
    OutputFile{config.report, is_forced}.require_replaceable(report_kind());
}

} // namespace hexarena
