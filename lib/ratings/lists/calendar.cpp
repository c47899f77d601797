#include "lib/ratings/lists/calendar.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <iterator>

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/core/keywords.hpp"
#include "lib/game/record/date.hpp"

namespace hexarena {
namespace {

constexpr std::array<std::string_view, 5> period_names{"day", "week", "month", "quarter", "year"};

// Only these two functions know how a `Day` is packed.

Day pack_day(std::chrono::year_month_day date) {
    return static_cast<int>(date.year()) * 10000 +
           static_cast<int>(static_cast<unsigned>(date.month()) * 100 +
                            static_cast<unsigned>(date.day()));
}

std::chrono::year_month_day unpack_day(Day day) {
    return std::chrono::year(day / 10000) / (day / 100 % 100) / (day % 100);
}

std::chrono::sys_days thursday_of_week(std::chrono::sys_days date) {
    return date - (std::chrono::weekday(date) - std::chrono::Monday) + std::chrono::days(3);
}

/// A week belongs to the year of its Thursday, as in ISO 8601.
std::string week_label(std::chrono::sys_days date) {
    const std::chrono::sys_days thursday = thursday_of_week(date);
    const std::chrono::year year = std::chrono::year_month_day(thursday).year();
    const auto weeks_before =
        (thursday - std::chrono::sys_days(year / 1 / 1)) / std::chrono::weeks(1);
    return fmt::format("{}-W{:02}", static_cast<int>(year), weeks_before + 1);
}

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

Day parse_day(std::string_view date) {
    const std::optional<Date> parsed = parse_date(date);
    return parsed ? pack_day(parsed->first_day) : no_day;
}

std::string_view name_of(Period period) {
    return period_names[static_cast<std::size_t>(period)];
}

std::optional<Period> parse_period(std::string_view name) {
    return enumerator_named<Period>(name, period_names);
}

int period_number(Day day, Period period) {
    const std::chrono::year_month_day date = unpack_day(day);
    const std::chrono::months months = date.year() / date.month() - std::chrono::year(0) / 1;
    switch (period) {
    case Period::day:
        return static_cast<int>(std::chrono::sys_days(date).time_since_epoch().count());
    case Period::week: // The epoch is a Thursday, so the division is exact.
        return static_cast<int>(thursday_of_week(date).time_since_epoch() / std::chrono::weeks(1));
    case Period::month:
        return static_cast<int>(months.count());
    case Period::quarter:
        return static_cast<int>(months / std::chrono::months(3));
    case Period::year:
        break;
    }
    return static_cast<int>(date.year());
}

Day day_with_number(int number) {
    using namespace std::chrono;
    return pack_day(std::clamp(sys_days(days(number)), sys_days(year(1) / 1 / 1),
                               sys_days(year(9999) / 12 / 31)));
}

Day first_day_of_month(int number) {
    return pack_day((std::chrono::year(0) / 1 + std::chrono::months(number)) / 1);
}

std::string period_label(Day day, Period period) {
    const std::chrono::year_month_day date = unpack_day(day);
    const auto label = [date](DatePrecision precision) {
        return to_string(Date{date, precision}, 1);
    };
    switch (period) {
    case Period::day:
        return label(DatePrecision::day);
    case Period::week:
        return week_label(date);
    case Period::month:
        return label(DatePrecision::month);
    case Period::quarter:
        return fmt::format("{}-Q{}", label(DatePrecision::year),
                           (date.month() - std::chrono::January) / std::chrono::months(3) + 1);
    case Period::year:
        break;
    }
    return label(DatePrecision::year);
}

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
    const auto date = parts.size() > 2 && parts[2] == "1"
                          ? parse_date(fmt::format("1 {} {}", parts[1], parts[0]))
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
