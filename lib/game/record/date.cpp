#include "lib/game/record/date.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"

namespace hexarena {
namespace {

std::string_view leading_digits(std::string_view text) {
    return text.substr(0, std::ranges::find_if_not(text, is_digit) - text.begin());
}

/// Removes a separator and the digits after it from `text`, and returns the digits. Returns an
/// empty view, and removes nothing, unless both are there.
std::string_view take_date_field(std::string_view& text) {
    const bool has_separator = text.find_first_of("-/.") == 0;
    const std::string_view digits = has_separator ? leading_digits(text.substr(1)) : "";
    text.remove_prefix(digits.empty() ? 0 : 1 + digits.size());
    return digits;
}

// A table of results has a date in each of millions of rows, and this is faster than fmt.
std::string zero_padded(unsigned number, std::size_t width) {
    std::string digits = std::to_string(number);
    return digits.insert(0, width - std::min(width, digits.size()), '0');
}

std::string join_date_fields(const Date& date, int year_digits, char separator) {
    std::string text = zero_padded(static_cast<int>(date.first_day.year()), year_digits);
    if (date.precision >= DatePrecision::month) {
        (text += separator) += zero_padded(static_cast<unsigned>(date.first_day.month()), 2);
    }
    if (date.precision == DatePrecision::day) {
        (text += separator) += zero_padded(static_cast<unsigned>(date.first_day.day()), 2);
    }
    return text;
}

/// Parses the numbers at the start of `text`, and leaves the rest in it.
std::optional<Date> take_year_first(std::string_view& text) {
    const std::string_view year = leading_digits(text);
    text.remove_prefix(year.size());
    const std::string_view month = take_date_field(text);
    const std::string_view day = take_date_field(text);
    if (year.size() != 4 || year == "0000" || month.size() > 2 || day.size() > 2) {
        return std::nullopt;
    }
    const auto number = [](std::string_view digits) {
        return parse_number<int>(digits).value_or(1);
    };
    const Date date{std::chrono::year(number(year)) / number(month) / number(day),
                    month.empty() ? DatePrecision::year
                    : day.empty() ? DatePrecision::month
                                  : DatePrecision::day};
    return date.first_day.ok() ? std::optional(date) : std::nullopt;
}

std::optional<Date> parse_year_first(std::string_view text) {
    return take_year_first(text);
}

/// Whether the text after a year or a month tells no more of the date: it is a time, or stands for
/// unknown parts.
bool adds_nothing(std::string_view rest) {
    rest.remove_prefix(std::min(rest.find_first_not_of("-/.?xX "), rest.size()));
    const std::size_t digits = leading_digits(rest).size();
    return rest.empty() || (digits > 0 && rest.substr(digits).starts_with(':'));
}

std::optional<Date> parse_iso_date(std::string_view text) {
    const std::optional<Date> date = parse_year_first(text);
    return date && to_string(*date) == text ? date : std::nullopt;
}

/// Parses SGF's short forms MM-DD, MM and DD, which take the rest from the previous date.
std::optional<Date> parse_shortened_date(std::string_view text, Date previous) {
    if (previous.precision == DatePrecision::year || (text.size() != 2 && text.size() != 5)) {
        return std::nullopt;
    }
    const bool is_day_alone = text.size() == 2 && previous.precision == DatePrecision::day;
    previous.precision = is_day_alone ? DatePrecision::month : DatePrecision::year;
    return parse_iso_date(fmt::format("{}-{}", to_string(previous), text));
}

/// The number, from 1, of the month whose English name begins with `word`, of three letters or
/// more.
std::optional<std::ptrdiff_t> month_named(std::string_view word) {
    constexpr std::array<std::string_view, 12> months{
        "january", "february", "march",     "april",   "may",      "june",
        "july",    "august",   "september", "october", "november", "december"};
    const auto found = std::ranges::find_if(months, [&](std::string_view month) {
        return word.size() >= 3 && equals_ignoring_case(month.substr(0, word.size()), word);
    });
    return found == months.end() ? std::nullopt : std::optional(found - months.begin() + 1);
}

/// The text with a blank for each separator, and for the words for year, month and day in Chinese,
/// Japanese and Korean.
std::string with_blank_separators(std::string_view text) {
    std::string spaced(text);
    for (const std::string_view mark : {".", "/", "-", ",", "年", "月", "日", "년", "월", "일"}) {
        for (std::size_t at = spaced.find(mark); at != spaced.npos; at = spaced.find(mark, at)) {
            spaced.replace(at, mark.size(), mark.size(), ' ');
        }
    }
    return spaced;
}

/// Parses fields such as those of `2024 Dec 1`, `2024 12 1` and `2024 Dec`.
std::optional<Date> parse_fields_year_first(const std::vector<std::string_view>& fields) {
    std::string text(fields[0]);
    if (fields.size() > 1) {
        const auto month = month_named(fields[1]);
        text += '-' + (month ? std::to_string(*month) : std::string(fields[1]));
    }
    if (fields.size() > 2 && !adds_nothing(fields[2])) {
        text.append("-").append(fields[2]);
    }
    std::string_view rest = text;
    const std::optional<Date> date = take_year_first(rest);
    return date && (rest.empty() || date->precision == DatePrecision::day) ? date : std::nullopt;
}

} // namespace

std::chrono::year_month_day Date::last_day() const {
    switch (precision) {
    case DatePrecision::year:
        return first_day.year() / std::chrono::December / std::chrono::last;
    case DatePrecision::month:
        return first_day.year() / first_day.month() / std::chrono::last;
    case DatePrecision::day:
        break;
    }
    return first_day;
}

std::optional<Date> parse_date(std::string_view text, DateOrder order) {
    text = trim(text);
    std::string_view rest = text;
    const std::optional<Date> start = take_year_first(rest);
    if (text.empty() || (start && (start->precision == DatePrecision::day || adds_nothing(rest) ||
                                   is_date_list(text)))) {
        return start;
    }
    const std::string spaced = with_blank_separators(text);
    const std::vector<std::string_view> fields = split_words(spaced);
    if (start) {
        return parse_fields_year_first(fields);
    }
    if (fields.size() < 3 || fields[2].size() != 4) {
        return std::nullopt;
    }
    const auto date_with = [year = fields[2]](auto month, std::string_view day) {
        return parse_year_first(fmt::format("{}-{}-{}", year, month, day));
    };
    for (const std::size_t place : {0, 1}) {
        if (const auto month = month_named(fields[place])) {
            return date_with(*month, fields[1 - place]);
        }
    }
    if (order == DateOrder::month_first) {
        return date_with(fields[0], fields[1]);
    }
    // Wherever dates are written with dots, the day comes first.
    const bool has_dots = text.substr(fields[0].size()).starts_with('.');
    return order == DateOrder::day_first || has_dots ? date_with(fields[1], fields[0])
                                                     : std::nullopt;
}

std::string to_string(const Date& date, int year_digits) {
    return join_date_fields(date, year_digits, '-');
}

std::string to_pgn_date(const std::optional<Date>& date) {
    constexpr std::string_view unknown = "????.??.??";
    std::string text = date ? join_date_fields(*date, 4, '.') : "";
    return text.append(unknown.substr(std::min(text.size(), unknown.size())));
}

std::optional<std::string> first_date(std::string_view text, DateOrder order) {
    const std::optional<Date> date = parse_date(text, order);
    return date ? std::optional(to_string(*date)) : std::nullopt;
}

bool is_iso_date(std::string_view text) {
    return parse_iso_date(text).has_value();
}

bool is_date_list(std::string_view text) {
    std::optional<Date> previous;
    for (const std::string_view entry : split(text, ',')) {
        std::optional<Date> date = parse_iso_date(trim(entry));
        if (!date && previous) {
            date = parse_shortened_date(trim(entry), *previous);
        }
        if (!date) {
            return false;
        }
        previous = date;
    }
    return true;
}

} // namespace hexarena
