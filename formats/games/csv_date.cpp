#include "formats/games/csv_date.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "lib/core/ascii.hpp"
#include "lib/record/date.hpp"

namespace hexarena {
namespace {

/// From 1, or 0 for a word that is no month.
std::ptrdiff_t month_named(std::string_view word) {
    constexpr std::array<std::string_view, 12> months{
        "january", "february", "march",     "april",   "may",      "june",
        "july",    "august",   "september", "october", "november", "december"};
    const auto* found = std::ranges::find_if(months, [&](std::string_view month) {
        return word.size() >= 3 && equals_ignoring_case(month.substr(0, word.size()), word);
    });
    return found == months.end() ? 0 : found - months.begin() + 1;
}

} // namespace

std::optional<std::string> parse_csv_date(std::string_view text, DateOrder order) {
    if (std::optional<std::string> date = first_date(text)) {
        return date;
    }
    std::string spaced(text);
    std::ranges::replace_if(
        spaced, [](char c) { return c == '.' || c == '/' || c == '-' || c == ','; }, ' ');
    const std::vector<std::string_view> parts = split_words(spaced);
    if (parts.size() < 3 || parts[2].size() != 4) {
        return std::nullopt;
    }
    for (const std::size_t place : {0, 1}) {
        if (const std::ptrdiff_t month = month_named(parts[place]); month > 0) {
            return first_date(fmt::format("{}-{}-{}", parts[2], month, parts[1 - place]));
        }
    }
    const bool has_points = text.substr(parts[0].size()).starts_with('.');
    if (order == DateOrder::unknown && !has_points) {
        return std::nullopt;
    }
    const std::size_t month = order == DateOrder::month_first ? 0 : 1;
    return first_date(fmt::format("{}-{}-{}", parts[2], parts[month], parts[1 - month]));
}

} // namespace hexarena
