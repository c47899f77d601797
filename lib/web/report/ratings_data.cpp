#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "formats/json/json_values.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/game/record/origin.hpp"
#include "lib/ratings/lists/rating_list.hpp"
#include "lib/ratings/lists/rating_notes.hpp"
#include "lib/ratings/lists/result_set.hpp"
#include "lib/ratings/lists/sprt_replay.hpp"
#include "lib/web/report/report_data.hpp"

namespace hexarena {
namespace {

using nlohmann::ordered_json;

constexpr std::size_t most_in_matrix = 24;
constexpr std::size_t most_rated_in_plain_text = 200;
constexpr std::size_t most_trace_points = 2000;

} // namespace

std::vector<ListedPlayer> most_active(const RatingList& list, std::size_t count) {
    std::vector<ListedPlayer> players = list.players;
    std::ranges::stable_sort(players, std::greater(), &ListedPlayer::games);
    players.resize(std::min(count, players.size()));
    std::ranges::sort(players, {}, [](const ListedPlayer& player) {
        return std::tuple(player.rating.group, player.rank);
    });
    return players;
}

std::vector<std::string> selection_notes(std::size_t shown, const RatingList& list) {
    if (shown == list.players.size()) {
        return {};
    }
    return {fmt::format("Shows the {} with the most games, of {}.", counted(shown, "player"),
                        counted(std::ssize(list.players), "listed player"))};
}

ordered_json ratings_data(const RatingList& list) {
    const std::vector<ListedPlayer> players = most_active(list, most_in_rating_table);
    std::vector<std::string> notes = rating_notes(list, Audience::reader);
    std::ranges::move(selection_notes(players.size(), list), std::back_inserter(notes));
    std::vector<std::string> omissions = selection_notes(players.size(), list);
    omissions.push_back(unlisted_note(list));
    std::erase(omissions, "");
    return {{"games", list.games},
            {"rated", list.names.size()},
            {"advantage", json_number(list.fit.advantage_fitted ? list.fit.advantage.elo : NAN, 1)},
            {"advantageMargin", json_number(list.fit.advantage.margin(), 1)},
            {"groups", list.fit.groups},
            {"showsStatus", list.shows_status()},
            {"players", players_json(players)},
            {"omissions", omissions},
            {"notes", notes}};
}

std::string plain_ratings(const RatingList& list, const ordered_json& data) {
    if (data.contains("tuning")) {
        std::vector<std::string> findings = data["tuning"].at("notes");
        findings.push_back(data["tuning"].at("headline"));
        return to_text(Table{.notes = findings});
    }
    if (data.contains("sprt") && data["sprt"].at("replacesRatings") == true) {
        return to_text(Table{.notes = data["sprt"].at("notes")});
    }
    RatingList marked = list;
    std::vector<std::string> notes;
    for (const ordered_json& mark :
         data.contains("event") ? data["event"].at("marks") : ordered_json::array()) {
        const std::string name = mark.at("name");
        const std::string kind = mark.at("kind");
        for (ListedPlayer& player : marked.players) {
            player.name += name_without_program(player.name) == name ? " (" + kind + ')' : "";
        }
        notes.push_back(
            fmt::format("{} is {}. {}", name, kind, mark.at("reason").get<std::string>()));
    }
    Table table = rating_table(marked);
    std::ranges::move(rating_notes(list, Audience::reader), std::back_inserter(notes));
    table.notes = std::move(notes);
    if (table.rows.size() > most_rated_in_plain_text) {
        table.rows.resize(most_rated_in_plain_text);
        table.notes.emplace_back("Further players are not shown.");
    }
    return to_text(table);
}

ordered_json matrix_data(const ResultSet& results, const RatingList& list) {
    const std::vector<ListedPlayer> players = most_active(list, most_in_matrix);
    std::vector<int> place(list.names.size(), -1);
    std::vector<std::string> names;
    ordered_json chances = ordered_json::array();
    for (const ListedPlayer& player : players) {
        place[player.number] = static_cast<int>(names.size());
        names.push_back(player.name);
        ordered_json& row = chances.emplace_back();
        for (const ListedPlayer& other : players) {
            const auto lead = list.fit.difference(player.number, other.number);
            row.push_back(json_number(lead ? superiority(*lead) : NAN, 4));
        }
    }
    std::vector wins(players.size(), std::vector<double>(players.size()));
    for (const RatedGame& game : results.games()) {
        if (place[game.first] >= 0 && place[game.second] >= 0) {
            wins[place[game.first]][place[game.second]] += game.first_score;
            wins[place[game.second]][place[game.first]] += 1 - game.first_score;
        }
    }
    return {{"names", names},
            {"wins", wins},
            {"superiority", chances},
            {"notes", selection_notes(players.size(), list)}};
}

ordered_json sprt_data(const SprtReplay& replay) {
    const std::size_t pairs = replay.ratios.size();
    const std::size_t stride = pairs / most_trace_points + 1;
    ordered_json trace = ordered_json::array({ordered_json::array({0, 0})});
    for (std::size_t pair = 1; pair <= pairs; ++pair) {
        if (pair % stride == 0 || pair == pairs || std::cmp_equal(pair, replay.counted.total())) {
            trace.push_back({pair, json_number(replay.ratios[pair - 1], 3)});
        }
    }
    const SprtBounds bounds = sprt_bounds(replay.question.settings);
    const bool has_stopped =
        replay.verdict != SprtVerdict::inconclusive || replay.dead_end != SprtDeadEnd::none;
    return {{"tested", replay.question.tested},
            {"baseline", replay.question.baseline},
            {"verdict", name_of(replay.verdict)},
            {"ratio", json_number(replay.ratio(), 4)},
            {"lead", pairs > 0 ? describe_lead(replay.lead) : ""},
            {"stop", has_stopped ? ordered_json(replay.counted.total()) : ordered_json()},
            {"lower", bounds.lower},
            {"upper", bounds.upper},
            {"trace", trace},
            {"notes", replay.readers_notes}};
}

} // namespace hexarena
