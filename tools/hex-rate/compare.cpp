#include <cmath>
#include <functional>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "formats/json/json_values.hpp"
#include "formats/source/read_results.hpp"
#include "lib/ratings/lists/intervals.hpp"
#include "lib/ratings/lists/player_card.hpp"
#include "lib/ratings/lists/rating_list.hpp"
#include "lib/ratings/lists/rating_notes.hpp"
#include "tools/common/command.hpp"
#include "tools/common/standard_output.hpp"
#include "tools/hex-rate/options.hpp"

namespace hexarena {
namespace {

struct CompareRequest : RatingRequest {
    std::string player;
    std::vector<std::string> opponents; ///< If there are none, everyone.
};

/// Writers show NaN as an empty cell or null.
Estimate lead_or_nothing(const HeadToHead& meeting) {
    return meeting.lead.value_or(Estimate{NAN, NAN});
}

nlohmann::ordered_json comparison_json(RatingModel model, const Comparison& comparison) {
    nlohmann::ordered_json opponents = nlohmann::ordered_json::array();
    for (const HeadToHead& meeting : comparison.opponents) {
        const Estimate lead = lead_or_nothing(meeting);
        opponents.push_back({{"name", meeting.opponent},
                             {"lead", json_number(lead.elo, 3)},
                             {"se", json_number(lead.se, 3)},
                             {"superiority", json_number(superiority(lead), 4)},
                             {"games", meeting.games},
                             {"wins", json_number(meeting.wins, 1)}});
        add_interval(opponents.back(), lead);
    }
    return {{"player", comparison.player},
            {"model", name_of(model)},
            {"notes", comparison.notes},
            {"opponents", opponents}};
}

Table comparison_table(OutputFormat format, const Comparison& comparison) {
    Table table{{"Player", "Against", "Lead", "LOS", "Games", "Wins"}, {}, comparison.notes};
    std::vector<Estimate> leads;
    for (const HeadToHead& meeting : comparison.opponents) {
        const Estimate& lead = leads.emplace_back(lead_or_nothing(meeting));
        table.rows.push_back({comparison.player, meeting.opponent, Field::fixed(lead.elo, 1),

                              Field::percent(superiority(lead)), meeting.games,
                              Field::figure(spell_wins(meeting.wins))});
    }
    insert_intervals(table, 3, leads, format);
    return table;
}

int print_comparison(const CompareRequest& request) {
    const ReadResults read = read_for_rating(request);
    const RatingList list = rate(read.results, request.rating);
    write_result(request.format, std::bind_front(comparison_json, list.options.model),
                 std::bind_front(comparison_table, request.format),
                 compare(read.results, list, request.player, request.opponents));
    return read.exit_status;
}

} // namespace

ToolCommand compare_command() {
    ToolCommand command("compare", 20,
                        "One player's lead over others, and the likelihood of superiority",
                        "hex-rate compare league.db --name mohex\n"
                        "hex-rate compare league.db --name mohex --against wolve");
    auto& request = command.runs(print_comparison);
    command.option("--name", request.player, "NAME", "The player")->required();
    command.option("--against", request.opponents, "NAME",
                   "An opponent (repeatable; default: all)");
    add_rating_request(command, request);
    return command;
}

} // namespace hexarena
