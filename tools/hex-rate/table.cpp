#include <cmath>
#include <string>

#include <nlohmann/json.hpp>

#include "formats/source/read_results.hpp"
#include "lib/ratings/lists/rating_list.hpp"
#include "lib/ratings/lists/rating_notes.hpp"
#include "tools/common/command.hpp"
#include "tools/common/standard_output.hpp"
#include "tools/hex-rate/options.hpp"

namespace hexarena {
namespace {

/// The table for CSV, which has the keys of the JSON as headings and never omits a column.
Table rating_csv_table(const RatingList& list) {
    Table table{{"rank", "name", "elo", "se", "games", "wins", "superiority", "group", "note",
                 "status", "last_played", "low", "high"}};
    for (const ListedPlayer& player : list.players) {
        table.rows.push_back(
            {player.rank, player.name, Field::fixed(player.rating.elo, 2),
             Field::fixed(player.rating.se, 2), player.games,
             Field::figure(spell_wins(player.wins)),
             Field::fixed(player.superiority.value_or(NAN), 4), player.rating.group + 1,
             std::string(remark_on(player)), std::string(status_of(player)), player.last_played,
             Field::fixed(player.rating.low, 2), Field::fixed(player.rating.high, 2)});
    }
    table.notes = rating_notes(list);
    return table;
}

int print_rating_table(const RatingRequest& request) {
    const ReadResults read = read_for_rating(request);
    const auto table_of = [&](const RatingList& list) {
        return request.format == OutputFormat::csv ? rating_csv_table(list) : rating_table(list);
    };
    write_result(request.format, rating_json, table_of, rate(read.results, request.rating));
    return read.exit_status;
}

} // namespace

ToolCommand table_command() {
    ToolCommand command("table", 10, "Rate the players, with 95% intervals",
                        "hex-rate table league.db\n"
                        "hex-rate table results.csv --anchor mohex=2000 --format markdown\n"
                        "hex-rate table archive.zip --board 13 --min-games 50\n"
                        "hex-rate table exports/ --no-provisional --no-inactive");
    add_rating_request(command, command.runs(print_rating_table));
    return command;
}

} // namespace hexarena
