#include "lib/ratings/lists/history.hpp"

#include <iostream>
#include <string>
#include <utility>

#include <nlohmann/json.hpp>

#include "formats/json/json_values.hpp"
#include "lib/commands/rate/commands.hpp"
#include "lib/commands/rate/read_results.hpp"
#include "lib/ratings/lists/rating_list.hpp"
#include "lib/ratings/lists/rating_notes.hpp"
#include "lib/ratings/lists/rating_output.hpp"
#include "lib/ratings/lists/read_results.hpp"
#include "lib/ratings/stats/elo.hpp"
#include "lib/terminal/standard_output.hpp"

namespace hexarena {
namespace {

Table history_table(const RatingHistory& history, bool for_programs) {
    Table table{{history.unit == "games" ? "After" : "Period", "Group", "Rank", "Name", "Elo",
                 "±95%", "Games", "Note"}};
    if (for_programs) {
        table.headings = {"period", "group", "rank", "name", "elo", "se", "games", "note"};
    }
    for (const HistoryStep& step : history.steps) {
        for (const ListedPlayer& player : step.players) {
            const double error = (for_programs ? 1 : errors_in_margin) * player.rating.se;
            table.rows.push_back({step.label, player.rating.group + 1, player.rank, player.name,
                                  Field::fixed(player.rating.elo, 1), Field::fixed(error, 1),
                                  player.games, std::string(remark_on(player))});
        }
    }
    table.notes = history.notes;
    return table;
}

nlohmann::ordered_json history_json(const RatingHistory& history) {
    nlohmann::ordered_json steps = nlohmann::ordered_json::array();
    for (const HistoryStep& step : history.steps) {
        steps.push_back({{"period", step.label},
                         {"games", step.games},
                         {"players", players_json(step.players)}});
    }
    return {{"by", history.unit}, {"notes", history.notes}, {"periods", std::move(steps)}};
}

} // namespace

void write_history(const RatingHistory& history, OutputFormat format, std::ostream& results,
                   std::ostream& remarks) {
    if (format == OutputFormat::json) {
        results << json_text(history_json(history)) << '\n';
    } else {
        write_table(history_table(history, format == OutputFormat::csv), format, results, remarks);
    }
}

int print_rating_history(const ResultSources& sources, const RatingOptions& options,
                         const HistoryOptions& history, OutputFormat format) {
    const ReadResults read = read_some_results(sources_for(sources, options));
    note_player_selection(sources);
    // The static model fits each step afresh, and needs the overall errors only to know who is
    // provisional.
    RatingOptions overall_options = options;
    if (options.model == RatingModel::constant && options.lists_provisional) {
        overall_options.fit.errors = ErrorMethod::none;
    }
    const RatingList overall = rate(read.results, overall_options);
    write_history(rating_history(read.results, overall, history, options.fit.errors), format,
                  std::cout, std::cerr);
    return read.exit_status;
}

} // namespace hexarena
