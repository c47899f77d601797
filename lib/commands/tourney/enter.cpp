#include <filesystem>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lib/commands/common/sources.hpp"
#include "lib/commands/tourney/commands.hpp"
#include "lib/core/error.hpp"
#include "lib/terminal/diagnostic_printer.hpp"
#include "lib/tournament/games_played_elsewhere.hpp"

namespace hexarena {

std::string enter_games(const std::filesystem::path& database, const SourceOptions& sources) {
    std::vector<GameRecord> records;
    const SourceSummary summary =
        read_sources(sources, [&](const SourceGame& game) { records.push_back(game.record); });
    if (records.empty()) {
        summary.fail_for_lack_of_games();
    }
    if (summary.errors > 0) {
        throw Error("a record has errors, so no game was entered");
    }
    Database open(database, Database::Access::write, print_notice);
    return fmt::format("{}", fmt::join(enter_records(open, records), "\n"));
}

} // namespace hexarena
