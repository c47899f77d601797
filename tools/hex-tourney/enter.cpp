#include <filesystem>
#include <utility>

#include "formats/source/source_options.hpp"
#include "formats/source/source_reader.hpp"
#include "lib/base/core/error.hpp"
#include "lib/event/run/requests.hpp"
#include "tools/common/files/sources.hpp"
#include "tools/common/options.hpp"
#include "tools/common/program.hpp"
#include "tools/hex-tourney/submit_request.hpp"

namespace hexarena {
namespace {

struct EnterOptions {
    std::filesystem::path database;
    SourceOptions sources;
};

void add_enter_options(CLI::App& command, EnterOptions& options) {
    add_database_argument(command, options.database);
    add_source_options(command, options.sources);
}

/// Stores all the games, or none if one has errors or does not fit the tournament.
int enter_games(const EnterOptions& options) {
    EnterRequest request;
    const SourceSummary summary = read_sources(
        options.sources, [&](const SourceGame& game) { request.records.push_back(game.record); });
    if (request.records.empty()) {
        summary.fail_for_lack_of_games();
    }
    if (summary.errors > 0) {
        throw Error("a record has errors, so no game was entered");
    }
    return submit_request(options.database, std::move(request));
}

} // namespace

ToolCommand enter_command() {
    return {.name = "enter",
            .place = 130,
            .summary = "Enter games that were played elsewhere, from their records",
            .examples = "hex-tourney enter league.db game.sgf",
            .define = options_and_work(add_enter_options, enter_games)};
}

} // namespace hexarena
