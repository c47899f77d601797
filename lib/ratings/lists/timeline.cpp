#include "lib/ratings/lists/timeline.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "lib/base/core/error.hpp"

namespace hexarena {
namespace {

constexpr std::size_t most_automatic_periods = 24;
constexpr std::int64_t automatic_steps = 20;

Timeline dated_timeline(const GameTimes& times, Period period) {
    Timeline timeline{std::string(name_of(period))};
    std::map<int, Day> last_days;
    for (const Day day : times.days) {
        const int step = day == no_day ? Timeline::undated : period_number(day, period);
        timeline.step_of.push_back(step);
        if (step != Timeline::undated) {
            last_days[step] = std::max(last_days[step], day);
        }
    }
    for (const auto& [step, day] : last_days) {
        timeline.labels[step] = times.label(day, period);
    }
    if (timeline.labels.empty()) {
        throw UsageError("no game has a date; step through them in order, as with --by 100");
    }
    return timeline;
}

Timeline counted_timeline(std::int64_t games, std::int64_t games_per_step) {
    Timeline timeline{"games"};
    for (std::int64_t start = 0; start < games; start += games_per_step) {
        const std::int64_t end = start + std::min(games_per_step, games - start);
        const int step = static_cast<int>(timeline.labels.size());
        timeline.step_of.resize(end, step);
        timeline.labels[step] = std::to_string(end);
    }
    return timeline;
}

} // namespace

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

Timeline timeline_of(const GameTimes& times, const HistoryOptions& options, bool is_by_time) {
    const std::int64_t games = std::ssize(times.days);
    if (const auto period = options.period ? options.period : automatic_period(times.days);
        period && options.games_per_step <= 0) {
        return dated_timeline(times, *period);
    }
    // An even number, so that no step ends within an opening pair.
    const std::int64_t automatic = 2 * ((games - 1) / (2 * automatic_steps) + 1);
    Timeline timeline =
        counted_timeline(games, options.games_per_step > 0 ? options.games_per_step : automatic);
    if (is_by_time) {
        std::vector<std::size_t> order(games);
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {}, [&](std::size_t game) { return times.days[game]; });
        const std::vector<int> steps = timeline.step_of;
        for (std::size_t place = 0; place < order.size(); ++place) {
            timeline.step_of[order[place]] = steps[place];
        }
    }
    return timeline;
}

} // namespace hexarena
