#include <filesystem>
#include <string>
#include <vector>

#include "lib/event/store/queries.hpp"
#include "tools/common/diagnostic_printer.hpp"
#include "tools/common/options.hpp"
#include "tools/common/program.hpp"
#include "tools/common/standard_output.hpp"

namespace hexarena {
namespace {

struct GamesOptions {
    std::filesystem::path database;
    OutputFormat format = OutputFormat::text;
};

void add_games_options(CLI::App& command, GamesOptions& options) {
    add_database_argument(command, options.database);
    add_table_format_option(command, options.format);
}

int print_games(const GamesOptions& options) {
    Database open(options.database, Database::Access::read, print_notice);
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
    write_listing(table, options.format);
    return 0;
}

} // namespace

ToolCommand games_command() {
    return {.name = "games",
            .place = 30,
            .summary = "List the finished games with their numbers",
            .examples = "hex-tourney games league.db",
            .define = options_and_work(add_games_options, print_games)};
}

} // namespace hexarena
