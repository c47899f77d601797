#include "lib/ratings/lists/model_choice.hpp"

#include <algorithm>
#include <cstddef>
#include <limits>
#include <numeric>
#include <tuple>

#include "lib/base/core/error.hpp"

namespace hexarena {
namespace {

/// The first and the last of some days.
struct DaySpan {
    Day first = std::numeric_limits<Day>::max();
    Day last = no_day;

    bool is_empty() const { return last == no_day; }

    void add(Day day) {
        if (day != no_day) {
            *this = {std::min(first, day), std::max(last, day)};
        }
    }
};

Day day_between(Day one, Day other) {
    return day_with_number(std::midpoint(period_number(std::min(one, other), Period::day),
                                         period_number(std::max(one, other), Period::day)));
}

/// Which games are among so many of two players on one day that people would not have played them.
/// Rows of results do not count, since a sheet may give one date to a whole season.
std::vector<bool> games_in_long_series(const ResultSet& results) {
    constexpr int least_games = 20;
    const auto series_of = [&](std::size_t index) {
        const RatedGame& game = results.games()[index];
        return std::tuple(std::min(game.first, game.second), std::max(game.first, game.second),
                          game.day);
    };
    std::vector<std::size_t> recorded;
    for (std::size_t index = 0; index < results.games().size(); ++index) {
        if (results.has_course(index) && results.games()[index].day != no_day) {
            recorded.push_back(index);
        }
    }
    std::ranges::sort(recorded, {}, series_of);
    std::vector<bool> is_in_series(results.games().size());
    for (auto start = recorded.begin(); start != recorded.end();) {
        const auto end =
            std::ranges::upper_bound(start, recorded.end(), series_of(*start), {}, series_of);
        for (const bool is_long = end - start >= least_games; start != end; ++start) {
            is_in_series[*start] = is_long;
        }
    }
    return is_in_series;
}

bool looks_like_engines(const ResultSet& results) {
    std::vector<bool> is_engines = games_in_long_series(results);
    for (const auto [earlier, later] : results.pairs()) {
        is_engines[earlier] = is_engines[later] = true;
    }
    std::size_t count = 0;
    for (std::size_t index = 0; index < is_engines.size(); ++index) {
        count += is_engines[index] || results.is_from_tournament(index) ? 1 : 0;
    }
    return 2 * count >= is_engines.size();
}

ModelReason reason_for_model(const ResultSet& results, const GameTimes& times,
                             const RatingOptions& options) {
    if (options.drift) {
        return ModelReason::drift;
    }
    if (options.names_prior || options.fit.prior != default_prior) {
        return ModelReason::prior;
    }
    if (options.anchors.size() > 1) {
        return ModelReason::anchors;
    }
    if (options.has_window) {
        return ModelReason::window;
    }
    if (2 * std::ranges::count(times.days, no_day) >= std::ssize(times.days)) {
        return ModelReason::undated;
    }
    if (years_spanned(times) <= 1) {
        return ModelReason::short_span;
    }
    return looks_like_engines(results) ? ModelReason::engines : ModelReason::people;
}

} // namespace

ModelChoice choose_model(const ResultSet& results, const GameTimes& times,
                         const RatingOptions& options) {
    if (options.model != RatingModel::automatic) {
        return {options.model, ModelReason::named};
    }
    const ModelReason reason = reason_for_model(results, times, options);
    const bool changes = reason == ModelReason::drift || reason == ModelReason::people;
    return {changes ? RatingModel::history : RatingModel::constant, reason};
}

std::vector<Day> drop_stray_dates(GameTimes& times) {
    constexpr std::ptrdiff_t least_dated = 10;
    constexpr int least_gap = 183;
    std::vector<Day> days = times.days;
    std::erase(days, no_day);
    if (times.source != GameTimes::Source::dates || std::ssize(days) < least_dated) {
        return {};
    }
    // Only the outermost fiftieth at each end can be stray, so only those need sorting.
    const std::ptrdiff_t outer = std::max<std::ptrdiff_t>(1, std::ssize(days) / 50);
    auto first = days.begin() + outer;
    auto last = days.end() - 1 - outer;
    std::nth_element(days.begin(), first, days.end());
    std::nth_element(first + 1, last, days.end());
    std::sort(days.begin(), first);
    std::sort(last, days.end());
    const auto distance = [](Day earlier, Day later) {
        return period_number(later, Period::day) - period_number(earlier, Period::day);
    };
    const int gap = std::max(least_gap, distance(*first, *last) / 2);
    while (first != days.begin() && distance(first[-1], *first) <= gap) {
        --first;
    }
    while (last + 1 != days.end() && distance(*last, last[1]) <= gap) {
        ++last;
    }
    std::ranges::replace_if(
        times.days, [&](Day day) { return day < *first || day > *last; }, no_day);
    days.erase(first, last + 1);
    days.erase(std::ranges::unique(days).begin(), days.end());
    return days;
}

double years_spanned(const GameTimes& times) {
    if (2 * std::ranges::count(times.days, no_day) >= std::ssize(times.days)) {
        return 0;
    }
    DaySpan span;
    for (const Day day : times.days) {
        span.add(day);
    }
    return (period_number(span.last, Period::day) - period_number(span.first, Period::day)) /
           365.25;
}

GameTimes with_undated_placed(const ResultSet& results, GameTimes times) {
    if (std::ranges::count(times.days, no_day) == 0) {
        return times;
    }
    std::vector<Day> known = times.days;
    std::erase(known, no_day);
    if (known.empty()) {
        throw UsageError("the history model needs dates, or Little Golem's game numbers, and no "
                         "game has either; use --model static");
    }
    const auto median = known.begin() + std::ssize(known) / 2;
    std::ranges::nth_element(known, median);
    std::vector<DaySpan> spans(results.names().size());
    for (std::size_t index = 0; index < times.days.size(); ++index) {
        spans[results.games()[index].first].add(times.days[index]);
        spans[results.games()[index].second].add(times.days[index]);
    }
    for (std::size_t index = 0; index < times.days.size(); ++index) {
        if (times.days[index] == no_day) {
            const DaySpan& first = spans[results.games()[index].first];
            const DaySpan& second = spans[results.games()[index].second];
            const DaySpan& one = first.is_empty() ? second : first;
            const DaySpan& other = second.is_empty() ? first : second;
            times.days[index] = one.is_empty() ? *median
                                               : day_between(std::max(one.first, other.first),
                                                             std::min(one.last, other.last));
        }
    }
    return times;
}

} // namespace hexarena
