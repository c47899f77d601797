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
    Table table{{"rank", "name", "elo", "se", "games", "wins", "superiority", "group", "note"}};
    const bool is_history = list.options.model == RatingModel::history;
    if (is_history) {
        table.headings.insert(table.headings.end(), {"status", "last_played"});
    }
    for (const ListedPlayer& player : list.players) {
        table.rows.push_back({player.rank, player.name, Field::fixed(player.rating.elo, 2),
                              Field::fixed(player.rating.se, 2), player.games,
                              Field::figure(spell_wins(player.wins)),
                              Field::fixed(player.superiority.value_or(NAN), 4),
                              player.rating.group + 1, std::string(remark_on(player))});
        if (is_history) {
            table.rows.back().emplace_back(std::string(status_of(player)));
            table.rows.back().emplace_back(player.last_played);
        }
    }
    table.notes = rating_notes(list);
    return table;
}

int print_rating_table(const RatingRequest& request) {
    const ReadResults read = read_for_rating(request);
    const auto table_of = request.format == OutputFormat::csv ? rating_csv_table : rating_table;
    write_result(request.format, rating_json, table_of, rate(read.results, request.rating));
    return read.exit_status;
}

} // namespace

ToolCommand table_command() {
    ToolCommand command("table", 10, "Rate the players, with error margins",
                        "hex-rate table league.db\n"
                        "hex-rate table results.csv --anchor mohex=2000 --format markdown\n"
                        "hex-rate table archive.zip --board 13 --min-games 50\n"
                        "hex-rate table exports/ --model history --no-provisional --no-inactive");
    add_rating_request(command, command.runs(print_rating_table));
    return command;
}

} // namespace hexarena
