#include "formats/games/json/values.hpp"

#include <array>
#include <cmath>
#include <limits>
#include <string>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "lib/base/core/ascii.hpp"

namespace hexarena {

using nlohmann::json;

std::string_view string_in(const json& value) {
    return value.is_string() ? std::string_view(value.get_ref<const std::string&>()) : "";
}

const json* member_of(const json& object, std::string_view key) {
    const auto found = object.find(key);
    return found == object.end() || found->is_null() ? nullptr : &*found;
}

std::optional<double> number_in(const json& value) {
    return value.is_number() ? value.get<double>() : parse_number<double>(trim(string_in(value)));
}

std::optional<int> count_in(const json& value) {
    const double number = number_in(value).value_or(-1);
    const bool is_count =
        number >= 0 && number <= std::numeric_limits<int>::max() && number == std::floor(number);
    return is_count ? std::optional(static_cast<int>(number)) : std::nullopt;
}

std::optional<bool> boolean_in(const json& value) {
    static constexpr std::array<std::pair<std::string_view, std::string_view>, 5> words{
        {{"true", "false"}, {"yes", "no"}, {"on", "off"}, {"t", "f"}, {"y", "n"}}};
    if (value.is_boolean()) {
        return value.get<bool>();
    }
    if (const std::optional<int> number = count_in(value); number && *number <= 1) {
        return *number == 1;
    }
    const std::string word = to_lower(trim(string_in(value)));
    for (const auto& [yes, no] : words) {
        if (word == yes || word == no) {
            return word == yes;
        }
    }
    return std::nullopt;
}

std::optional<std::vector<float>> times_in(const json& value) {
    if (!value.is_array()) {
        return std::nullopt;
    }
    std::vector<float> times;
    times.reserve(value.size());
    for (const json& entry : value) {
        const std::optional<double> time = entry.is_null() ? 0 : number_in(entry);
        if (!time || !std::isfinite(static_cast<float>(*time))) {
            return std::nullopt;
        }
        times.push_back(static_cast<float>(*time));
    }
    return times;
}

namespace {

/// Reads one move's entries of "evaluations", "visits" and "lines". The last two may be null.
std::optional<Evaluation> evaluation_in(const json& rate, const json& visits, const json& line) {
    std::string text = fmt::format("{} {:.0f}", number_in(rate).value_or(-1),
                                   visits.is_null() ? 0 : number_in(visits).value_or(-1));
    for (const json& move : line) {
        text.append(" ").append(move.is_string() ? string_in(move) : "?");
    }
    return parse_evaluation(text);
}

} // namespace

std::optional<Evaluations> evaluations_in(const json& rates, const json* visits,
                                          const json* lines) {
    const auto fits = [&](const json* list) {
        return list == nullptr || (list->is_array() && list->size() == rates.size());
    };
    if (!rates.is_array() || !fits(visits) || !fits(lines)) {
        return std::nullopt;
    }
    const json absent;
    Evaluations evaluations;
    for (std::size_t index = 0; index < rates.size(); ++index) {
        evaluations.push_back(evaluation_in(rates[index], visits ? (*visits)[index] : absent,
                                            lines ? (*lines)[index] : absent));
        if (!evaluations.back() && !rates[index].is_null()) {
            return std::nullopt;
        }
    }
    return evaluations;
}

} // namespace hexarena
