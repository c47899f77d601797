#include <filesystem>
#include <string>
#include <vector>

#include "lib/event/store/queries.hpp"
#include "tools/common/command.hpp"
#include "tools/common/diagnostic_printer.hpp"
#include "tools/common/standard_output.hpp"
#include "tools/hex-tourney/options.hpp"

namespace hexarena {
namespace {

int print_games(const std::filesystem::path& database, OutputFormat format) {
    Database open(database, Database::Access::read, print_notice);
    Table table{.headings = {"Game", "First", "Second", "Winner", "Reason", "Moves", "Detail"}};
    open.transact([&](SQLite::Database&) {
        const std::vector<StoredPlayer> players = load_players(open);
        for (const StoredGame& game : list_games(open)) {
            const auto name = [&](Seat seat) { return players.at(game.players[seat]).name; };
            table.rows.push_back({game.game, name(Seat::first), name(Seat::second),
                                  game.result ? name(game.result->winner) : "",
                                  std::string(game.result ? name_of(game.result->reason) : ""),
                                  game.length, game.detail});
        }
    });
    write_listing(table, format);
    return 0;
}

} // namespace

ToolCommand games_command() {
    ToolCommand command("games", 30, "List the finished games with their numbers",
                        "hex-tourney games league.db");
    const auto& database = add_database_argument(command);
    auto& format = command.keep(OutputFormat::text);
    command.table_format(format);
    command.runs([&] { return print_games(database, format); });
    return command;
}

} // namespace hexarena
