#include "lib/ratings/lists/game_times.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"
#include "lib/game/record/date.hpp"

namespace hexarena {
namespace {

constexpr double days_per_game_number = 365.25 / 100'000;
constexpr std::int32_t greatest_game_number = 99'999'999;

/// The longest run of the months, with gaps, in which the game numbers grow. That drops an event
/// with a wrong name.
std::vector<std::pair<std::int32_t, Day>>
longest_growing(const std::vector<std::pair<std::int32_t, Day>>& months) {
    std::vector<std::size_t> ends; // The last month of the best run of each length.
    std::vector<std::size_t> before(months.size());
    for (std::size_t index = 0; index < months.size(); ++index) {
        const auto end = std::ranges::lower_bound(ends, months[index].first, {},
                                                  [&](std::size_t at) { return months[at].first; });
        before[index] = end == ends.begin() ? index : *std::prev(end);
        (end == ends.end() ? ends.emplace_back() : *end) = index;
    }
    std::vector<std::pair<std::int32_t, Day>> run;
    for (std::size_t at = ends.empty() ? 0 : ends.back(); run.size() < ends.size();
         at = before[at]) {
        run.push_back(months[at]);
    }
    return run;
}

} // namespace

std::int32_t site_game_number(std::string_view name) {
    constexpr std::string_view prefix = "game #";
    const std::int32_t number =
        equals_ignoring_case(name.substr(0, prefix.size()), prefix)
            ? parse_number<std::int32_t>(name.substr(prefix.size())).value_or(0)
            : 0;
    return number > 0 && number <= greatest_game_number ? number : 0;
}

Day month_of_site_event(std::string_view event) {
    const std::size_t at = event.find(".mc.");
    const auto parts =
        at == event.npos ? std::vector<std::string_view>() : split(event.substr(at + 4), '.');
    const auto date =
        parts.size() > 2 && parts[2] == "1"
            ? parse_spreadsheet_date(fmt::format("1 {} {}", parts[1], parts[0]), DateOrder::unknown)
            : std::nullopt;
    return date ? parse_day(to_string(*date)) : no_day;
}

SiteCalendar::SiteCalendar(const std::map<Day, std::vector<std::int32_t>>& numbers) {
    std::vector<std::pair<std::int32_t, Day>> medians;
    for (auto [month, known] : numbers) {
        std::ranges::sort(known);
        medians.emplace_back(known[known.size() / 2], month);
    }
    constexpr int to_middle_of_month = 14;
    for (const auto& [number, month] : longest_growing(medians)) {
        days_[number] = period_number(month, Period::day) + to_middle_of_month;
    }
    knows_dates_ = !days_.empty();
    if (!knows_dates_) {
        days_[0] = 0;
    }
}

Day SiteCalendar::day_of(std::int32_t number) const {
    const auto after = days_.upper_bound(number);
    const auto [known_number, known_day] = after == days_.begin() ? *after : *std::prev(after);
    const double pace = after == days_.begin() || after == days_.end()
                            ? days_per_game_number
                            : double(after->second - known_day) / (after->first - known_number);
    return day_with_number(known_day +
                           static_cast<int>(std::floor(pace * (number - known_number))));
}

std::string GameTimes::label(Day day, Period period) const {
    return source == Source::game_numbers
               ? fmt::format("#{:.0f}", 1000 * std::round((period_number(day, Period::day) + 1) /
                                                          days_per_game_number / 1000))
               : period_label(day, period);
}

std::string GameTimes::note() const {
    switch (source) {
    case Source::monthly_events:
        return "Dates are estimated from Little Golem's game numbers and the names of its monthly "
               "events.";
    case Source::game_numbers:
        return "Time is counted in Little Golem's game numbers, 100,000 to a year.";
    default:
        return "";
    }
}

} // namespace hexarena
