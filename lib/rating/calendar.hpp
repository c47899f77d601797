#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace hexarena {

/// A date as the number YYYYMMDD, or `no_day`.
using Day = std::int32_t;
inline constexpr Day no_day = 0;

/// The first day that a record's date covers.
Day parse_day(std::string_view date);

enum class Period : std::uint8_t { day, week, month, quarter, year };

std::string_view name_of(Period period);
std::optional<Period> parse_period(std::string_view name);

/// Numbers the periods consecutively. Weeks begin on Monday.
int period_number(Day day, Period period);

/// Such as `2024-03-09`, `2024-W10`, `2024-03`, `2024-Q1` or `2024`.
std::string period_label(Day day, Period period);

} // namespace hexarena
