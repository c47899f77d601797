#include "lib/record/date.hpp"

#include <algorithm>
#include <array>
#include <chrono>

#include "lib/core/ascii.hpp"

namespace hexarena {
namespace {

std::string_view leading_digits(std::string_view text) {
    return text.substr(0, std::ranges::find_if_not(text, is_digit) - text.begin());
}

} // namespace

bool is_iso_date(std::string_view text) {
    const std::vector<std::string_view> parts = split(text, '-');
    std::array<unsigned, 3> numbers{0, 1, 1};
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const auto number = parse_number<unsigned>(parts[index]);
        if (index >= numbers.size() || !number || parts[index].size() != (index == 0 ? 4 : 2)) {
            return false;
        }
        numbers[index] = *number;
    }
    const auto [year, month, day] = numbers;
    return year >= 1 && (std::chrono::year(static_cast<int>(year)) / std::chrono::month(month) /
                         std::chrono::day(day))
                            .ok();
}

bool is_date_list(std::string_view text) {
    std::string previous;
    for (const std::string_view part : split(text, ',')) {
        const std::string_view date = trim(part);
        if (leading_digits(date).size() == 4) {
            previous = date;
        } else if (date.size() == 5 && previous.size() >= 7) {
            previous = previous.substr(0, 5).append(date);
        } else if (date.size() == 2 && previous.size() >= 7) {
            previous = previous.substr(0, previous.size() - 2).append(date);
        } else {
            return false;
        }
        if (!is_iso_date(previous)) {
            return false;
        }
    }
    return true;
}

std::optional<std::string> first_date(std::string_view text) {
    text = trim(text);
    std::string date(leading_digits(text));
    text.remove_prefix(date.size());
    for (int part = 0; part < 2 && text.find_first_of("-/.") == 0; ++part) {
        const std::string_view digits = leading_digits(text.substr(1));
        if (digits.empty()) {
            break;
        }
        date.append(digits.size() == 1 ? "-0" : "-").append(digits);
        text.remove_prefix(1 + digits.size());
    }
    return is_iso_date(date) ? std::optional(date) : std::nullopt;
}

} // namespace hexarena
