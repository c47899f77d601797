#include <filesystem>
#include <utility>

#include "formats/source/source_options.hpp"
#include "formats/source/source_reader.hpp"
#include "lib/base/core/error.hpp"
#include "lib/event/run/requests.hpp"
#include "tools/common/command.hpp"
#include "tools/common/files/sources.hpp"
#include "tools/hex-tourney/options.hpp"

namespace hexarena {
namespace {

/// Stores all the games, or none if one has errors or does not fit the tournament.
int enter_games(const std::filesystem::path& database, const SourceOptions& sources) {
    EnterRequest request;
    const SourceSummary summary = read_sources(
        sources, [&](const SourceGame& game) { request.records.push_back(game.record); });
    if (request.records.empty()) {
        summary.fail_for_lack_of_games();
    }
    if (summary.errors > 0) {
        throw Error("a record has errors, so no game was entered");
    }
    return submit_request(database, std::move(request));
}

} // namespace

ToolCommand enter_command() {
    ToolCommand command("enter", 130, "Enter games that were played elsewhere, from their records",
                        "hex-tourney enter league.db game.sgf");
    const auto& database = add_database_argument(command);
    auto& sources = command.keep<SourceOptions>();
    add_source_options(command, sources);
    command.runs([&] { return enter_games(database, sources); });
    return command;
}

} // namespace hexarena
