#include <cmath>
#include <iostream>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "formats/json/json_values.hpp"
#include "formats/source/read_results.hpp"
#include "lib/ratings/lists/player_card.hpp"
#include "lib/ratings/lists/rating_list.hpp"
#include "lib/ratings/lists/rating_notes.hpp"
#include "lib/ratings/stats/elo.hpp"
#include "tools/common/options.hpp"
#include "tools/common/program.hpp"
#include "tools/common/standard_output.hpp"
#include "tools/hex-rate/options.hpp"

namespace hexarena {
namespace {

struct CompareRequest : RatingRequest {
    std::string player;
    std::vector<std::string> opponents; ///< If there are none, everyone.
};

void add_compare_options(CLI::App& command, CompareRequest& request) {
    command.add_option("--name", request.player, "The player")->type_name("NAME")->required();
    command.add_option("--against", request.opponents, "An opponent (repeatable; default: all)")
        ->type_name("NAME")
        ->allow_extra_args(false);
    add_rating_request(command, request);
}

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

void write_comparison(const Comparison& comparison, OutputFormat format) {
    if (format == OutputFormat::json) {
        std::cout << json_text(comparison_json(comparison)) << '\n';
    } else {
        write_table(comparison_table(comparison), format);
    }
}

int print_comparison(const CompareRequest& request) {
    const ReadResults read = read_for_rating(request);
    write_comparison(compare(read.results, rate(read.results, request.rating), request.player,
                             request.opponents),
                     request.format);
    return read.exit_status;
}

} // namespace

ToolCommand compare_command() {
    return {.name = "compare",
            .place = 20,
            .summary = "One player's lead over others, and the likelihood of superiority",
            .examples = "hex-rate compare league.db --name mohex\n"
                        "hex-rate compare league.db --name mohex --against wolve",
            .define = options_and_work(add_compare_options, print_comparison)};
}

} // namespace hexarena
