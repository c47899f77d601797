#include <cmath>
#include <iostream>
#include <string>

#include <nlohmann/json.hpp>

#include "formats/json/json_values.hpp"
#include "lib/commands/rate/commands.hpp"
#include "lib/commands/rate/read_results.hpp"
#include "lib/ratings/lists/rating_list.hpp"
#include "lib/ratings/lists/rating_notes.hpp"
#include "lib/ratings/lists/rating_output.hpp"
#include "lib/ratings/lists/read_results.hpp"
#include "lib/terminal/standard_output.hpp"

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

} // namespace

void write_ratings(const RatingList& list, OutputFormat format, std::ostream& results,
                   std::ostream& remarks) {
    if (format == OutputFormat::json) {
        results << json_text(rating_json(list)) << '\n';
    } else {
        write_table(format == OutputFormat::csv ? rating_csv_table(list) : rating_table(list),
                    format, results, remarks);
    }
}

int print_rating_table(const ResultSources& sources, const RatingOptions& options,
                       OutputFormat format) {
    const ReadResults read = read_some_results(sources_for(sources, options));
    note_player_selection(sources);
    write_ratings(rate(read.results, options), format, std::cout, std::cerr);
    return read.exit_status;
}

} // namespace hexarena
