#include "lib/ratings/lists/calendar.hpp"

#include <algorithm>
#include <array>
#include <chrono>

#include <fmt/format.h>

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

} // namespace hexarena
