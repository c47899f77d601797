#pragma once

// Dates of games. All parsing and formatting of dates is here.

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace hexarena {

/// The smallest unit that a record gives of a date.
enum class DatePrecision : std::uint8_t { year, month, day };

/// A day, or a whole month or year where a record says no more.
struct Date {
    std::chrono::year_month_day first_day{};
    DatePrecision precision = DatePrecision::day;

    /// The last day of the month or year; for a single day, that day.
    std::chrono::year_month_day last_day() const;

    bool operator==(const Date&) const = default;
};

/// How to read a date such as 01/02/2024, which a file cannot say for itself.
enum class DateOrder : std::uint8_t { unknown, day_first, month_first };

/// Parses the date with which `text` begins, and ignores the rest, such as a time or further dates.
/// It may have the year first, as in `2009-05-12`, `2009/5/12` or `2009.05.??`, have the English
/// name of its month, be D.M.YYYY, or be in the given order. Returns nothing for other text, for a
/// date that does not exist, and where the order of day and month would have to be guessed.
std::optional<Date> parse_date(std::string_view text, DateOrder order = DateOrder::unknown);

/// The date as YYYY-MM-DD, YYYY-MM or YYYY. The year is padded with zeros to `year_digits`.
std::string to_string(const Date& date, int year_digits = 4);

/// The date as PGN's YYYY.MM.DD, with question marks for the parts that are unknown.
std::string to_pgn_date(const std::optional<Date>& date);

/// The result of `parse_date` as ISO text, which is how a `GameRecord` holds its date.
std::optional<std::string> first_date(std::string_view text, DateOrder order = DateOrder::unknown);

/// Whether the whole of `text` is an existing date as YYYY, YYYY-MM or YYYY-MM-DD.
bool is_iso_date(std::string_view text);

/// Whether `text` is a valid value of SGF's `DT`: ISO dates separated by commas, where a later one
/// may leave out the year, or the year and month, of the one before.
bool is_date_list(std::string_view text);

} // namespace hexarena
