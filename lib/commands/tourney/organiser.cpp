#include "lib/tournament/organiser.hpp"

#include <fmt/ranges.h>

#include "lib/commands/common/sources.hpp"
#include "lib/commands/tourney/commands.hpp"
#include "lib/terminal/diagnostic_printer.hpp"
#include "lib/tournament/entering.hpp"

namespace hexarena {
namespace {

Database open_for_writing(const std::filesystem::path& database) {
    return {database, Database::Access::write, print_notice};
}

} // namespace

std::string withdraw_player(const std::filesystem::path& database, const std::string& name,
                            bool undo) {
    Database open = open_for_writing(database);
    return withdraw_player(open, name, undo);
}

std::string withdraw_player(const std::filesystem::path& database, const std::string& name,
                            WithdrawalTerms terms) {
    Database open = open_for_writing(database);
    return withdraw_player(open, name, terms);
}

std::string order_replay(const std::filesystem::path& database, GameId game,
                         const std::string& grounds) {
    Database open = open_for_writing(database);
    return order_replay(open, game, grounds);
}

std::string overrule_game(const std::filesystem::path& database, GameId game,
                          const std::string& winner, const std::string& grounds) {
    Database open = open_for_writing(database);
    return overrule_game(open, game, winner, grounds);
}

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
    Database open = open_for_writing(database);
    return fmt::format("{}", fmt::join(enter_records(open, records), "\n"));
}

} // namespace hexarena
