#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <iterator>
#include <limits>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "formats/json/json_values.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/ratings/lists/history.hpp"
#include "lib/ratings/lists/player_card.hpp"
#include "lib/ratings/lists/rating_list.hpp"
#include "lib/web/report/report_data.hpp"

namespace hexarena {
namespace {

using nlohmann::ordered_json;

constexpr std::size_t most_in_history = 10;
/// In all the players' own lines together. They take about 3 MB.
constexpr std::size_t most_history_figures = 500'000;
/// The history needs about twenty fits, which would take too long with more games.
constexpr std::int64_t most_games_for_history = 1'000'000;

/// What the page needs of one player's history.
struct PlayerCourse {
    bool is_charted = false; ///< Whether the overview shows it.
    bool has_room = false;   ///< Without it, the player has only a peak.
    /// The rating at each step, or NaN. It is empty if only the monthly ratings are shown.
    std::vector<double> line;
    std::vector<RatingAtStep> played;
};

using PlayerCourses = std::map<int, PlayerCourse>;

bool is_monthly(const RatingList& list) {
    return list.options.model == RatingModel::history;
}

PlayerCourses empty_courses(const RatingList& list, std::size_t steps, const std::set<int>& focus) {
    PlayerCourses courses;
    for (const ListedPlayer& player : most_active(list, most_in_history)) {
        courses[player.number].is_charted = player.rating.group == 0;
    }
    std::vector<ListedPlayer> players = list.players;
    std::ranges::stable_sort(players, std::greater(), &ListedPlayer::games);
    std::size_t figures = 0;
    for (std::size_t place = 0; place < players.size(); ++place) {
        const int player = players[place].number;
        if (place >= most_in_rating_table && !focus.contains(player)) {
            continue;
        }
        figures += is_monthly(list) ? 4 * list.months[player].size() : steps;
        PlayerCourse& course = courses[player];
        course.has_room =
            figures <= most_history_figures || course.is_charted || focus.contains(player);
        if (course.is_charted || (course.has_room && !is_monthly(list))) {
            course.line.resize(steps, NAN);
        }
    }
    return courses;
}

void follow_courses(HistoryWalk& walk, const RatingList& list, PlayerCourses& courses) {
    for (std::size_t index = 0; const std::optional<HistoryStep> step = walk.next(); ++index) {
        for (const ListedPlayer& player : step->players) {
            const auto found = courses.find(player.number);
            if (found == courses.end()) {
                continue;
            }
            PlayerCourse& course = found->second;
            // The overview's lines share a scale, which a step's smaller groups are not yet on.
            if (!course.line.empty() && (player.rating.group == 0 || !course.is_charted)) {
                course.line[index] = player.rating.elo;
            }
            if (player.has_played_in_step && !is_monthly(list)) {
                course.played.push_back(rating_at(step->label, player));
            }
        }
    }
}

/// The first and the last month of the history model.
std::pair<int, int> span_of_months(const RatingList& list) {
    std::pair span{std::numeric_limits<int>::max(), 0};
    for (const std::vector<MonthlyRating>& months : list.months) {
        span = {std::min(span.first, months.front().month),
                std::max(span.second, months.back().month)};
    }
    return span;
}

ordered_json history_line(const RatingList& list, const Timeline& timeline, int first_month,
                          const ListedPlayer& player, const PlayerCourse& course) {
    ordered_json json{{"name", player.name}, {"elo", ordered_json::array()}};
    for (const double elo : course.line) {
        json["elo"].push_back(json_number(elo, course.is_charted ? 1 : 0));
    }
    const Peak peak = peak_of(list, player, timeline, course.played);
    json["peak"] = {{"elo", json_number(peak.rating.elo, 3)}, {"when", peak.when}};
    if (is_monthly(list) && course.has_room) {
        for (const MonthlyRating& then : list.months[player.number]) {
            json["monthly"].push_back({then.month - first_month, json_number(then.rating.elo, 0),
                                       json_number(then.rating.low, 0),
                                       json_number(then.rating.high, 0)});
        }
    }
    return json;
}

} // namespace

ordered_json history_data(const ResultSet& results, const RatingList& list,
                          const HistoryOptions& options, const std::set<int>& focus) {
    ordered_json json{
        {"unit", ""},
        {"omission", ""},
        {"peakRule", fmt::format("An earlier rating counts as the peak only if it rests on at "
                                 "least {} games, with both a win and a loss.",
                                 least_established_games)}};
    for (const char* key : {"labels", "months", "lines", "others", "notes"}) {
        json[key] = ordered_json::array();
    }
    if (list.games == 0) {
        return json;
    }
    if (list.games > most_games_for_history && !is_monthly(list)) {
        json["omission"] = "Histories and peaks are left out, since they would take too long to "
                           "compute for more than a million games.";
        json["notes"].push_back(json["omission"]);
        return json;
    }
    HistoryWalk walk(results, list, options, ErrorMethod::none);
    const Timeline& timeline = walk.timeline();
    PlayerCourses courses = empty_courses(list, timeline.steps.size(), focus);
    follow_courses(walk, list, courses);

    const auto [first_month, last_month] = span_of_months(list);
    for (int month = first_month; month <= last_month; ++month) {
        json["months"].push_back(
            GameTimes{list.time_source}.label(first_day_of_month(month), Period::month));
    }
    std::int64_t with_room = 0;
    for (const ListedPlayer& player : list.players) {
        if (const auto course = courses.extract(player.number)) {
            with_room += course.mapped().has_room ? 1 : 0;
            json[course.mapped().is_charted ? "lines" : "others"].push_back(
                history_line(list, timeline, first_month, player, course.mapped()));
        }
    }
    if (with_room < std::ssize(list.players)) {
        json["omission"] =
            fmt::format("To keep this page small, it draws the histories of only the {} with the "
                        "most games, of {}.",
                        counted(with_room, "player"), with_commas(std::ssize(list.players)));
    }
    json["unit"] = timeline.unit;
    for (const Timeline::Step& step : timeline.steps) {
        json["labels"].push_back(step.label);
    }
    std::vector<std::string> notes = walk.notes(Audience::reader);
    std::ranges::move(selection_notes(json["lines"].size(), list), std::back_inserter(notes));
    json["notes"] = notes;
    return json;
}

} // namespace hexarena
