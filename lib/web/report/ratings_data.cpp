#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <iterator>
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
    ordered_json labels = ordered_json::array();
    ordered_json line = ordered_json::array();
    auto latest = months.begin();
    for (int month = latest->month; month <= months.back().month; ++month) {
        latest += std::next(latest) != months.end() && std::next(latest)->month == month ? 1 : 0;
        labels.push_back(
            GameTimes{list.time_source}.label(first_day_of_month(month), Period::month));
        line.push_back(json_number(latest->rating.elo, 0));
    }
    return {{"labels", labels}, {"elo", line}};
}

/// A player's rating at each step. It is null outside the step's largest group, since other groups
/// are on other scales.
ordered_json history_line(const RatingList& list, const RatingHistory& history,
                          const ListedPlayer& player) {
    ordered_json line = ordered_json::array();
    for (const HistoryStep& step : history.steps) {
        const auto then = std::ranges::find(step.players, player.number, &ListedPlayer::number);
        const bool is_shown = then != step.players.end() && then->rating.group == 0;
        line.push_back(json_number(is_shown ? then->rating.elo : NAN, 1));
    }
    ordered_json json{{"name", player.name}, {"elo", line}};
    if (const std::optional<RatingAtStep> peak = peak_of(list, history, player.number)) {
        json["peak"] = {{"elo", json_number(peak->rating.elo, 1)},
                        {"when", peak_time(list, history, *peak)}};
    }
    if (list.options.model == RatingModel::history &&
        list.months[player.number].back().month - list.months[player.number].front().month <
            most_months_in_line) {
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
            {"advantageSe", json_number(list.fit.advantage.se, 1)},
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
    RatingHistory history{.notes = {"Left out for more than a million games; hex-rate history "
                                    "computes it."}};
    ordered_json lines = ordered_json::array();
    ordered_json others = ordered_json::array();
    if (list.games > 0 &&
        (list.games <= most_games_for_history || list.options.model == RatingModel::history)) {
        history = rating_history(results, list, options, ErrorMethod::none);
        const std::set<int> charted = numbers_of(most_active(list, most_in_history));
        const std::set<int> active = numbers_of(most_active(list, most_with_own_history));
        for (const ListedPlayer& player : list.players) {
            if (player.rating.group == 0 &&
                (active.contains(player.number) || focus.contains(player.number))) {
                (charted.contains(player.number) ? lines : others)
                    .push_back(history_line(list, history, player));
            }
        }
        std::ranges::move(selection_notes(lines.size(), list), std::back_inserter(history.notes));
    }
    ordered_json labels = ordered_json::array();
    for (const HistoryStep& step : history.steps) {
        labels.push_back(step.label);
    }
    return {{"unit", history.unit},
            {"labels", labels},
            {"lines", lines},
            {"others", others},
            {"notes", history.notes}};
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
            {"lead", json_number(pairs > 0 ? replay.lead.elo : NAN, 4)},
            {"leadSe", json_number(replay.lead.se, 4)},
            {"stop", has_stopped ? ordered_json(replay.counted.total()) : ordered_json()},
            {"lower", bounds.lower},
            {"upper", bounds.upper},
            {"trace", trace},
            {"notes", replay.notes}};
}

} // namespace hexarena
