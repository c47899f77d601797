#include <cmath>
#include <iostream>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "formats/json/json_values.hpp"
#include "lib/commands/rate/commands.hpp"
#include "lib/commands/rate/read_results.hpp"
#include "lib/ratings/lists/comparison.hpp"
#include "lib/ratings/lists/rating_list.hpp"
#include "lib/ratings/lists/rating_notes.hpp"
#include "lib/ratings/lists/read_results.hpp"
#include "lib/ratings/stats/elo.hpp"
#include "lib/terminal/standard_output.hpp"

namespace hexarena {
namespace {

/// Writers show NaN as an empty cell or null.
Estimate lead_or_nothing(const HeadToHead& meeting) {
    return meeting.lead.value_or(Estimate{NAN, NAN});
}

nlohmann::ordered_json comparison_json(const Comparison& comparison) {
    nlohmann::ordered_json opponents = nlohmann::ordered_json::array();
    for (const HeadToHead& meeting : comparison.opponents) {
        const Estimate lead = lead_or_nothing(meeting);
        opponents.push_back({{"name", meeting.opponent},
                             {"lead", json_number(lead.elo, 3)},
                             {"se", json_number(lead.se, 3)},
                             {"superiority", json_number(superiority(lead), 4)},
                             {"games", meeting.games},
                             {"wins", json_number(meeting.wins, 1)}});
    }
    return {{"player", comparison.player}, {"notes", comparison.notes}, {"opponents", opponents}};
}

Table comparison_table(const Comparison& comparison) {
    Table table{
        {"Player", "Against", "Lead", "±95%", "LOS", "Games", "Wins"}, {}, comparison.notes};
    for (const HeadToHead& meeting : comparison.opponents) {
        const Estimate lead = lead_or_nothing(meeting);
        table.rows.push_back({comparison.player, meeting.opponent, Field::fixed(lead.elo, 1),
                              Field::fixed(errors_in_margin * lead.se, 1),
                              Field::percent(superiority(lead)), meeting.games,
                              Field::figure(spell_wins(meeting.wins))});
    }
    return table;
}

} // namespace

void write_comparison(const Comparison& comparison, OutputFormat format, std::ostream& results,
                      std::ostream& remarks) {
    if (format == OutputFormat::json) {
        results << json_text(comparison_json(comparison)) << '\n';
    } else {
        write_table(comparison_table(comparison), format, results, remarks);
    }
}

int print_comparison(const ResultSources& sources, const RatingOptions& options,
                     const std::string& player, const std::vector<std::string>& opponents,
                     OutputFormat format) {
    const ReadResults read = read_some_results(sources_for(sources, options));
    note_player_selection(sources);
    write_comparison(compare(read.results, rate(read.results, options), player, opponents), format,
                     std::cout, std::cerr);
    return read.exit_status;
}

} // namespace hexarena
