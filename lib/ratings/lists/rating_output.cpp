
#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>

#include "formats/json/json_values.hpp"
#include "lib/ratings/lists/intervals.hpp"
#include "lib/ratings/lists/rating_notes.hpp"

namespace hexarena {
namespace {

using nlohmann::ordered_json;

ordered_json player_json(const ListedPlayer& player) {
    ordered_json bound;
    if (player.rating.bound != Bound::none) {
        bound = player.rating.bound == Bound::at_least ? "lower" : "upper";
    }
    ordered_json json;
    json["name"] = player.name;
    json["elo"] = json_number(player.rating.elo, 3);
    json["se"] = json_number(player.rating.se, 3);
    json["games"] = player.games;
    json["wins"] = json_number(player.wins, 1);
    json["group"] = player.rating.group + 1;
    json["rank"] = player.rank;
    json["superiority"] = json_number(player.superiority.value_or(NAN), 4);
    json["bound"] = bound;
    json["anchor"] = player.is_anchor;
    json["provisional"] = player.is_provisional;
    json["inactive"] = player.is_inactive;
    json["last_played"] =
        player.last_played.empty() ? ordered_json() : ordered_json(player.last_played);
    add_interval(json, player.rating);
    return json;
}

ordered_json misfits_json(const RatingList& list) {
    ordered_json json = ordered_json::array();
    for (const Misfit& misfit : list.fit.misfits) {
        json.push_back({{"player", list.names[misfit.player]},
                        {"opponent", list.names[misfit.opponent]},
                        {"games", json_number(misfit.games, 0)},
                        {"wins", json_number(misfit.wins, 1)},
                        {"expected", json_number(misfit.expected_wins, 2)}});
    }
    return json;
}

} // namespace

Table rating_table(const RatingList& list, OutputFormat format) {
    const bool has_groups = list.fit.groups > 1;
    Table table{{"Rank", "Name", "Elo", "Games", "Wins", "Score", "LOS"}};
    if (has_groups) {
        table.headings.insert(table.headings.begin(), "Group");
    }
    const bool has_remarks = std::ranges::any_of(
        list.players, [](const ListedPlayer& player) { return !remark_on(player).empty(); });
    if (has_remarks) {
        table.headings.emplace_back("Note");
    }
    const bool has_status =
        list.shows_status() && std::ranges::any_of(list.players, [](const ListedPlayer& player) {
            return !status_of(player).empty();
        });
    if (has_status) {
        table.headings.emplace_back("Status");
    }
    std::vector<Estimate> estimates;
    for (const ListedPlayer& player : list.players) {
        estimates.push_back(player.rating);
        std::vector<Field> row{player.rank,
                               player.name,
                               Field::fixed(player.rating.elo, 1),
                               player.games,
                               Field::figure(spell_wins(player.wins)),
                               Field::percent(player.wins / static_cast<double>(player.games)),
                               Field::percent(player.superiority.value_or(NAN))};
        if (has_groups) {
            row.insert(row.begin(), player.rating.group + 1);
        }
        if (has_remarks) {
            row.emplace_back(std::string(remark_on(player)));
        }
        if (has_status) {
            row.emplace_back(std::string(status_of(player)));
        }
        table.rows.push_back(std::move(row));
    }
    insert_intervals(table, has_groups ? 4 : 3, estimates, format);
    table.notes = rating_notes(list);
    return table;
}

ordered_json players_json(const std::vector<ListedPlayer>& players) {
    ordered_json json = ordered_json::array();
    for (const ListedPlayer& player : players) {
        json.push_back(player_json(player));
    }
    return json;
}

ordered_json rating_json(const RatingList& list) {
    ordered_json json;
    json["games"] = list.games;
    json["advantage"] = {{"elo", json_number(list.fit.advantage.elo, 3)},
                         {"se", json_number(list.fit.advantage.se, 3)},
                         {"fitted", list.fit.advantage_fitted}};
    json["pairs"] = list.pairs;
    json["repeats"] = list.repeats;
    json["copies"] = list.copies;
    json["groups"] = list.fit.groups;
    json["prior"] = list.fit.prior;
    json["model"] = name_of(list.options.model);
    if (list.options.model == RatingModel::history) {
        json["constants"] = {{"spread", json_number(list.constants.spread, 1)},
                             {"drift", json_number(list.constants.drift, 1)},
                             {"learning", json_number(list.constants.learning, 1)}};
    }
    json["unplayed"] = list.unplayed;
    json["approximate_errors"] = list.fit.errors == ErrorMethod::sampled;
    json["left_out"] = ordered_json::object();
    for (const auto& [why, count] : list.left_out) {
        json["left_out"][std::string(name_of(why))] = count;
    }
    json["misfits"] = misfits_json(list);
    json["notes"] = rating_notes(list);
    json["players"] = players_json(list.players);
    return json;
}

} // namespace hexarena
