#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace hexarena {

/// A day as the number YYYYMMDD, or `no_day`. It is the compact form of a `Date`, in which millions
/// of rated games hold theirs. A later day has a greater number.
using Day = std::int32_t;
inline constexpr Day no_day = 0;

/// The first day of the date that `parse_date` finds in the text, or `no_day` if it finds none.
Day parse_day(std::string_view date);

/// The length of the steps in which a rating history is shown.
enum class Period : std::uint8_t { day, week, month, quarter, year };

std::string_view name_of(Period period);
std::optional<Period> parse_period(std::string_view name);

/// The number of the period that contains `day`. Consecutive periods have consecutive numbers.
/// Weeks begin on Monday.
int period_number(Day day, Period period);

/// The inverse of `period_number` for days. Years are kept within 1 to 9999.
Day day_with_number(int number);

/// The first day of the month with this `period_number`.
Day first_day_of_month(int number);

/// The name of the period that contains `day`, such as `2024-03-09`, `2024-W10`, `2024-03`,
/// `2024-Q1` or `2024`.
std::string period_label(Day day, Period period);

} // namespace hexarena
