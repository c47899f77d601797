#include "lib/rating/calendar.hpp"

#include <algorithm>
#include <array>
#include <chrono>

#include <fmt/format.h>

#include "lib/core/ascii.hpp"
#include "lib/core/enum_words.hpp"
#include "lib/record/date.hpp"

namespace hexarena {
namespace {

constexpr std::array<std::string_view, 5> period_names{"day", "week", "month", "quarter", "year"};

std::chrono::year_month_day civil_date(Day day) {
    return std::chrono::year(day / 10000) / (day / 100 % 100) / (day % 100);
}

std::chrono::sys_days thursday_of_week(Day day) {
    const std::chrono::sys_days date(civil_date(day));
    return date - (std::chrono::weekday(date) - std::chrono::Monday) + std::chrono::days(3);
}

/// A week belongs to the year of its Thursday, as in ISO 8601.
std::string week_label(Day day) {
    const std::chrono::sys_days thursday = thursday_of_week(day);
    const std::chrono::year year = std::chrono::year_month_day(thursday).year();
    const auto days_before = (thursday - std::chrono::sys_days(year / 1 / 1)).count();
    return fmt::format("{}-W{:02}", static_cast<int>(year), days_before / 7 + 1);
}

} // namespace

Day parse_day(std::string_view date) {
    const std::optional<std::string> iso = date.empty() ? std::nullopt : first_date(date);
    if (!iso) {
        return no_day;
    }
    const auto part = [&](std::size_t start, std::size_t length) {
        return start < iso->size() ? parse_number<int>(iso->substr(start, length)).value() : 1;
    };
    return part(0, 4) * 10000 + part(5, 2) * 100 + part(8, 2);
}

std::string_view name_of(Period period) {
    return period_names[static_cast<std::size_t>(period)];
}

std::optional<Period> parse_period(std::string_view name) {
    return enumerator_named<Period>(name, period_names);
}

int period_number(Day day, Period period) {
    const int months = day / 10000 * 12 + day / 100 % 100 - 1;
    switch (period) {
    case Period::day:
        return static_cast<int>(std::chrono::sys_days(civil_date(day)).time_since_epoch().count());
    case Period::week: // The epoch is a Thursday.
        return static_cast<int>(thursday_of_week(day).time_since_epoch().count() / 7);
    case Period::month:
        return months;
    case Period::quarter:
        return months / 3;
    case Period::year:
        break;
    }
    return months / 12;
}

std::string period_label(Day day, Period period) {
    const int year = day / 10000;
    const int month = day / 100 % 100;
    switch (period) {
    case Period::day:
        return fmt::format("{}-{:02}-{:02}", year, month, day % 100);
    case Period::week:
        return week_label(day);
    case Period::month:
        return fmt::format("{}-{:02}", year, month);
    case Period::quarter:
        return fmt::format("{}-Q{}", year, (month + 2) / 3);
    case Period::year:
        break;
    }
    return std::to_string(year);
}

} // namespace hexarena
