#include <filesystem>
#include <string>
#include <vector>

#include "formats/games/record_fields.hpp"
#include "lib/event/store/queries.hpp"
#include "lib/event/store/reader.hpp"
#include "tools/common/command.hpp"
#include "tools/common/diagnostic_printer.hpp"
#include "tools/common/standard_output.hpp"
#include "tools/hex-tourney/options.hpp"

namespace hexarena {
namespace {

/// `hex-rate` reads the listing as it reads any CSV, so it gets the columns of an export.
void add_export_columns(Database& database, Table& table) {
    std::vector<RecordField> fields;
    for (const RecordField& field : row_fields()) {
        if (field.key != "reason" && field.key != "moves") {
            fields.push_back(field);
            table.headings.emplace_back(field.key);
        }
    }
    auto row = table.rows.begin();
    read_stored_games(database, [&](GameRecord&& record) {
        if (row == table.rows.end()) {
            return;
        }
        for (const RecordField& field : fields) {
            row->emplace_back(field.text_of(record));
        }
        ++row;
    });
}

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
        if (format == OutputFormat::csv) {
            add_export_columns(open, table);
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
