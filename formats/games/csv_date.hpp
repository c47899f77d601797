#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace hexarena {

/// How to read a date such as 01/02/2024, which a file cannot say for itself.
enum class DateOrder : std::uint8_t { unknown, day_first, month_first };

/// The ISO form of a date as a spreadsheet may show it: with the year first, with the English name
/// of its month, as D.M.YYYY, or in the given order. Nothing where that would be a guess.
std::optional<std::string> parse_csv_date(std::string_view text, DateOrder order);

} // namespace hexarena
