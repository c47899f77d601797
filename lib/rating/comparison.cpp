#include "lib/rating/comparison.hpp"

#include <cmath>
#include <ostream>

#include <nlohmann/json.hpp>

#include "formats/table/writers.hpp"
#include "formats/text/json_text.hpp"
#include "lib/rating/rating_notes.hpp"
#include "lib/rating/rating_output.hpp"
#include "lib/stats/elo.hpp"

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

Comparison compare(const ResultSet& results, const RatingList& list, const std::string& player,
                   const std::vector<std::string>& opponents) {
    const int number = results.player_named(player, "--name");
    std::vector<HeadToHead> meetings(list.names.size());
    for (const RatedGame& game : results.games()) {
        if (game.first == number || game.second == number) {
            HeadToHead& meeting = meetings[game.first == number ? game.second : game.first];
            ++meeting.games;
            meeting.wins += game.first == number ? game.first_score : 1 - game.first_score;
        }
    }
    Comparison comparison{list.names[number],
                          {},
                          {"The lead, in Elo, rests on all the games; Games and Wins are those "
                           "between the two. LOS is the chance of being the stronger."}};
    bool do_margins_apply = list.fit.ratings[number].margin_applies;
    const auto add = [&](int other) {
        do_margins_apply &= list.fit.ratings[other].margin_applies;
        HeadToHead& meeting = comparison.opponents.emplace_back(meetings[other]);
        meeting.opponent = list.names[other];
        meeting.lead = list.fit.difference(number, other);
    };
    for (const std::string& name : opponents) {
        add(results.player_named(name, "--against"));
    }
    for (const ListedPlayer& other : list.players) {
        if (opponents.empty() && other.number != number) {
            add(other.number);
        }
    }
    if (std::string note = rough_margins_note(list); !do_margins_apply && !note.empty()) {
        comparison.notes.push_back(std::move(note));
    }
    for (std::string& note : caveats_of(list)) {
        comparison.notes.push_back(std::move(note));
    }
    return comparison;
}

void write_comparison(const Comparison& comparison, OutputFormat format, std::ostream& results,
                      std::ostream& remarks) {
    if (format == OutputFormat::json) {
        results << json_text(comparison_json(comparison)) << '\n';
    } else {
        write_table(comparison_table(comparison), format, results, remarks);
    }
}

} // namespace hexarena
