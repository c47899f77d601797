#include "lib/ratings/lists/timeline.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include "lib/base/core/error.hpp"

namespace hexarena {
namespace {

constexpr std::size_t most_automatic_periods = 24;
constexpr std::int64_t automatic_steps = 20;

} // namespace

Timeline dated_timeline(const GameTimes& times, Period period) {
    Timeline timeline{std::string(name_of(period))};
    std::map<int, std::vector<std::size_t>> games_of;
    for (std::size_t game = 0; game < times.days.size(); ++game) {
        const Day day = times.days[game];
        timeline.step_of.push_back(day == no_day ? Timeline::undated : period_number(day, period));
        if (day != no_day) {
            games_of[timeline.step_of.back()].push_back(game);
        }
    }
    if (games_of.empty()) {
        throw UsageError("no game has a date; step through them in order, as with --by 100");
    }
    const auto day_of = [&](std::size_t game) { return times.days[game]; };
    for (auto& [number, games] : games_of) {
        const Day last = day_of(std::ranges::max(games, {}, day_of));
        timeline.steps.push_back({number, times.label(last, period), std::move(games)});
    }
    return timeline;
}

Timeline counted_timeline(const GameTimes& times, std::int64_t games_per_step, bool is_by_time) {
    const std::int64_t games = std::ssize(times.days);
    if (games_per_step <= 0) {
        // An even number, so that no step ends within an opening pair.
        games_per_step = 2 * ((games - 1) / (2 * automatic_steps) + 1);
    }
    std::vector<std::size_t> order(games);
    std::iota(order.begin(), order.end(), 0);
    if (is_by_time) {
        std::ranges::stable_sort(order, {}, [&](std::size_t game) { return times.days[game]; });
    }
    Timeline timeline{.unit = "games", .step_of = std::vector<int>(games)};
    for (std::int64_t start = 0; start < games; start += games_per_step) {
        const std::int64_t end = start + std::min(games_per_step, games - start);
        const int number = static_cast<int>(timeline.steps.size());
        timeline.steps.push_back(
            {number, std::to_string(end), {order.begin() + start, order.begin() + end}});
        for (const std::size_t game : timeline.steps.back().games) {
            timeline.step_of[game] = number;
        }
    }
    return timeline;
}

std::optional<Period> automatic_period(const std::vector<Day>& games) {
    std::set<Day> days;
    std::size_t dated = 0;
    for (const Day day : games) {
        if (day != no_day) {
            days.insert(day);
            ++dated;
        }
    }
    if (days.size() < 2 || 2 * dated < games.size()) {
        return std::nullopt;
    }
    for (const Period period : {Period::day, Period::week, Period::month, Period::quarter}) {
        std::set<int> numbers;
        for (const Day day : days) {
            numbers.insert(period_number(day, period));
        }
        if (numbers.size() <= most_automatic_periods) {
            return period;
        }
    }
    return Period::year;
}

} // namespace hexarena
