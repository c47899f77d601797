#include "lib/rating/rating_output.hpp"

#include <algorithm>
#include <cmath>
#include <ostream>

#include <nlohmann/json.hpp>

#include "formats/table/writers.hpp"
#include "formats/text/json_text.hpp"
#include "lib/rating/rating_notes.hpp"
#include "lib/stats/elo.hpp"

namespace hexarena {
namespace {

using nlohmann::ordered_json;

/// With the keys of the JSON as headings, and every column always there.
Table rating_sheet(const RatingList& list) {
    Table table{{"rank", "name", "elo", "se", "games", "wins", "superiority", "group", "note"}};
    for (const ListedPlayer& player : list.players) {
        table.rows.push_back({player.rank, player.name, Field::fixed(player.rating.elo, 2),
                              Field::fixed(player.rating.se, 2), player.games,
                              Field::figure(spell_wins(player.wins)),
                              Field::fixed(player.superiority.value_or(NAN), 4),
                              player.rating.group + 1, std::string(remark_on(player))});
    }
    table.notes = rating_notes(list);
    return table;
}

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
    json["margin_applies"] = player.rating.margin_applies;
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

ordered_json json_number(double number, int decimals) {
    const double scale = std::pow(10, decimals);
    const double rounded = std::round(number * scale) / scale;
    if (!std::isfinite(rounded)) {
        return nullptr;
    }
    if (rounded == std::floor(rounded) && std::abs(rounded) < 1e15) {
        return static_cast<std::int64_t>(rounded);
    }
    return rounded;
}

Table rating_table(const RatingList& list) {
    const bool has_groups = list.fit.groups > 1;
    Table table{{"Rank", "Name", "Elo", "±95%", "Games", "Wins", "Score", "LOS"}};
    if (has_groups) {
        table.headings.insert(table.headings.begin(), "Group");
    }
    const bool has_remarks = std::ranges::any_of(
        list.players, [](const ListedPlayer& player) { return !remark_on(player).empty(); });
    if (has_remarks) {
        table.headings.emplace_back("Note");
    }
    for (const ListedPlayer& player : list.players) {
        std::vector<Field> row{player.rank,
                               player.name,
                               Field::fixed(player.rating.elo, 1),
                               Field::fixed(errors_in_margin * player.rating.se, 1),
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
        table.rows.push_back(std::move(row));
    }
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

void write_ratings(const RatingList& list, OutputFormat format, std::ostream& results,
                   std::ostream& remarks) {
    if (format == OutputFormat::json) {
        results << json_text(rating_json(list)) << '\n';
    } else {
        write_table(format == OutputFormat::csv ? rating_sheet(list) : rating_table(list), format,
                    results, remarks);
    }
}

} // namespace hexarena
