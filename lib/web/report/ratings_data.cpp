#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <iterator>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "formats/json/json_values.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/ratings/lists/history.hpp"
#include "lib/ratings/lists/player_card.hpp"
#include "lib/ratings/lists/rating_list.hpp"
#include "lib/ratings/lists/rating_notes.hpp"
#include "lib/ratings/lists/result_set.hpp"
#include "lib/ratings/lists/sprt_replay.hpp"
#include "lib/web/report/report_data.hpp"

namespace hexarena {
namespace {

using nlohmann::ordered_json;

constexpr std::size_t most_in_table = 10'000;
constexpr std::size_t most_in_matrix = 24;
constexpr std::size_t most_in_history = 10;
constexpr std::size_t most_with_own_history = 500;
/// The history needs about twenty fits, which would take too long with more games.
constexpr std::int64_t most_games_for_history = 1'000'000;
constexpr int most_months_in_line = 600;
constexpr std::size_t most_trace_points = 2000;

/// The history model's rating in every month from a player's first game to the last.
ordered_json monthly_line(const RatingList& list, int player) {
    const std::vector<MonthlyRating>& months = list.months[player];
    ordered_json json;
    auto latest = months.begin();
    for (int month = latest->month; month <= months.back().month; ++month) {
        latest += std::next(latest) != months.end() && std::next(latest)->month == month ? 1 : 0;
        json["labels"].push_back(
            GameTimes{list.time_source}.label(first_day_of_month(month), Period::month));
        json["elo"].push_back(json_number(latest->rating.elo, 0));
        json["low"].push_back(json_number(latest->rating.low, 0));
        json["high"].push_back(json_number(latest->rating.high, 0));
    }
    return json;
}

bool has_monthly_line(const RatingList& list, int player) {
    return list.options.model == RatingModel::history &&
           list.months[player].back().month - list.months[player].front().month <
               most_months_in_line;
}

/// What the page needs of one player's history.
struct PlayerCourse {
    bool is_charted = false; ///< Whether the overview shows it.
    /// The rating at each step. It is NaN outside the step's largest group, since other groups are
    /// on other scales. It is empty if only the monthly line is shown.
    std::vector<double> line;
    std::vector<RatingAtStep> played;
};

void follow_courses(HistoryWalk& walk, std::map<int, PlayerCourse>& courses) {
    for (std::size_t index = 0; const std::optional<HistoryStep> step = walk.next(); ++index) {
        for (const ListedPlayer& player : step->players) {
            const auto found = courses.find(player.number);
            if (found == courses.end()) {
                continue;
            }
            PlayerCourse& course = found->second;
            if (!course.line.empty() && player.rating.group == 0) {
                course.line[index] = player.rating.elo;
            }
            if (player.has_played_in_step) {
                course.played.push_back(rating_at(step->label, player));
            }
        }
    }
}

ordered_json history_line(const RatingList& list, const Timeline& timeline,
                          const ListedPlayer& player, const PlayerCourse& course) {
    ordered_json json{{"name", player.name}, {"elo", ordered_json::array()}};
    for (const double elo : course.line) {
        json["elo"].push_back(json_number(elo, 1));
    }
    const Peak peak = peak_of(list, player, timeline, course.played);
    json["peak"] = {{"elo", json_number(peak.rating.elo, 3)}, {"when", peak.when}};
    if (has_monthly_line(list, player.number)) {
        json["monthly"] = monthly_line(list, player.number);
    }
    return json;
}

std::set<int> numbers_of(const std::vector<ListedPlayer>& players) {
    std::set<int> numbers;
    std::ranges::transform(players, std::inserter(numbers, numbers.end()), &ListedPlayer::number);
    return numbers;
}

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
    const std::vector<ListedPlayer> players = most_active(list, most_in_table);
    std::vector<std::string> notes = rating_notes(list);
    std::ranges::move(selection_notes(players.size(), list), std::back_inserter(notes));
    return {{"games", list.games},
            {"rated", list.names.size()},
            {"advantage", json_number(list.fit.advantage_fitted ? list.fit.advantage.elo : NAN, 1)},
            {"advantageMargin", json_number(list.fit.advantage.margin(), 1)},
            {"groups", list.fit.groups},
            {"showsStatus", list.shows_status()},
            {"players", players_json(players)},
            {"notes", notes}};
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

ordered_json history_data(const ResultSet& results, const RatingList& list,
                          const HistoryOptions& options, const std::set<int>& focus) {
    ordered_json json{{"unit", ""},
                      {"labels", ordered_json::array()},
                      {"lines", ordered_json::array()},
                      {"others", ordered_json::array()}};
    if (list.games == 0 ||
        (list.games > most_games_for_history && list.options.model != RatingModel::history)) {
        json["notes"] = {"Left out for more than a million games; hex-rate history computes it."};
        return json;
    }
    HistoryWalk walk(results, list, options, ErrorMethod::none);
    const Timeline& timeline = walk.timeline();
    const std::set<int> charted = numbers_of(most_active(list, most_in_history));
    const std::set<int> active = numbers_of(most_active(list, most_with_own_history));
    std::map<int, PlayerCourse> courses;
    for (const ListedPlayer& player : list.players) {
        if (player.rating.group == 0 &&
            (active.contains(player.number) || focus.contains(player.number))) {
            PlayerCourse& course = courses[player.number];
            course.is_charted = charted.contains(player.number);
            if (course.is_charted || !has_monthly_line(list, player.number)) {
                course.line.resize(timeline.steps.size(), NAN);
            }
        }
    }
    follow_courses(walk, courses);
    for (const ListedPlayer& player : list.players) {
        if (const auto course = courses.extract(player.number)) {
            json[course.mapped().is_charted ? "lines" : "others"].push_back(
                history_line(list, timeline, player, course.mapped()));
        }
    }
    json["unit"] = timeline.unit;
    for (const Timeline::Step& step : timeline.steps) {
        json["labels"].push_back(step.label);
    }
    std::vector<std::string> notes = walk.notes();
    std::ranges::move(selection_notes(json["lines"].size(), list), std::back_inserter(notes));
    json["notes"] = notes;
    return json;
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
            {"verdict", name_of(replay.verdict)},
            {"ratio", json_number(replay.ratio(), 4)},
            {"lead", pairs > 0 ? describe_lead(replay.lead) : ""},
            {"stop", has_stopped ? ordered_json(replay.counted.total()) : ordered_json()},
            {"lower", bounds.lower},
            {"upper", bounds.upper},
            {"trace", trace},
            {"notes", replay.notes}};
}

} // namespace hexarena
