// Strength against a swept value, or against the order of checkpoints.

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>
#include <set>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "formats/json/json_values.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/web/report/report_data.hpp"

namespace hexarena {
namespace {

using nlohmann::ordered_json;

/// The page has this many colours for lines.
constexpr std::size_t most_series_lines = 10;

struct SeriesMember {
    Facts values;
    const ListedPlayer* listed = nullptr;
};

/// The different values of a placeholder: files in natural order, and others as they were swept.
std::vector<std::string> values_of(const std::string& key,
                                   const std::vector<SeriesMember>& members) {
    std::vector<std::string> values;
    std::set<std::string> seen;
    for (const SeriesMember& member : members) {
        if (std::string value = fact_named(key, member.values); seen.insert(value).second) {
            values.push_back(std::move(value));
        }
    }
    if (key == "stem") {
        std::ranges::sort(values, [](const std::string& one, const std::string& another) {
            return ::strverscmp(one.c_str(), another.c_str()) < 0;
        });
    }
    return values;
}

struct SeriesAxis {
    std::string key;
    std::map<std::string, double> places; ///< Of each value, from 0 to 1.
    bool is_logarithmic = false;
};

/// The axis is the placeholder with the most values. Swept numbers lie to scale, and all else at
/// even steps.
SeriesAxis axis_for(const std::vector<SeriesMember>& members) {
    SeriesAxis axis;
    std::vector<std::string> values;
    for (const auto& [key, value] : members.front().values) {
        if (auto others = values_of(key, members); others.size() > values.size()) {
            axis.key = key;
            values = std::move(others);
        }
    }
    std::vector<double> numbers(values.size());
    std::ranges::transform(values, numbers.begin(), [](const std::string& value) {
        return parse_number<double>(value).value_or(NAN);
    });
    const bool is_to_scale =
        axis.key != "stem" &&
        std::ranges::all_of(numbers, [](double x) { return std::isfinite(x); }) &&
        std::ranges::min(numbers) < std::ranges::max(numbers);
    const auto [low, high] = std::ranges::minmax(numbers);
    axis.is_logarithmic = is_to_scale && low > 0 && high >= 8 * low;
    for (std::size_t index = 0; index < values.size(); ++index) {
        axis.places[values[index]] =
            axis.is_logarithmic ? std::log(numbers[index] / low) / std::log(high / low)
            : is_to_scale       ? (numbers[index] - low) / (high - low)
                          : static_cast<double>(index) / static_cast<double>(values.size() - 1);
    }
    return axis;
}

ordered_json chart_of_series(const std::string& name, std::vector<SeriesMember> members) {
    const SeriesAxis axis = axis_for(members);
    const auto place_of = [&](const SeriesMember& member) {
        return axis.places.at(fact_named(axis.key, member.values));
    };
    std::ranges::stable_sort(members, {}, place_of);
    ordered_json lines = ordered_json::object();
    bool is_cut = false;
    for (const SeriesMember& member : members) {
        std::vector<std::string> others;
        for (const auto& [key, value] : member.values) {
            if (key != axis.key) {
                others.push_back(key == "stem" ? value : fmt::format("{}={}", key, value));
            }
        }
        const std::string line = fmt::format("{}", fmt::join(others, " "));
        if (lines.size() == most_series_lines && !lines.contains(line)) {
            is_cut = true;
            continue;
        }
        lines[line].push_back({{"name", member.listed->name},
                               {"value", fact_named(axis.key, member.values)},
                               {"at", json_number(place_of(member), 4)}});
    }
    ordered_json chart{{"name", name},
                       {"axis", axis.key == "stem" ? "file" : axis.key},
                       {"isLogarithmic", axis.is_logarithmic},
                       {"isCut", is_cut},
                       {"lines", ordered_json::array()}};
    for (const auto& [line, points] : lines.items()) {
        chart["lines"].push_back({{"name", line}, {"points", points}});
    }
    return chart;
}

} // namespace

ordered_json series_data(std::span<const Conditions> tournaments, const RatingList& list) {
    std::map<std::string, const ListedPlayer*> comparable;
    for (const ListedPlayer& player : list.players) {
        if (player.rating.group == 0) {
            comparable[player.name] = &player;
        }
    }
    std::map<std::string, std::vector<SeriesMember>> series;
    for (const Conditions& tournament : tournaments) {
        for (const StoredPlayer& player : tournament.players) {
            if (const auto listed =
                    comparable.extract(player.place.values.empty() ? "" : player.name)) {
                series[player.place.series].push_back({player.place.values, listed.mapped()});
            }
        }
    }
    ordered_json charts = ordered_json::array();
    for (const auto& [name, members] : series) {
        const auto varies = [&all = members](const auto& own) {
            return values_of(own.first, all).size() > 1;
        };
        if (std::ranges::any_of(members.front().values, varies)) {
            charts.push_back(chart_of_series(name, members));
        }
    }
    return charts;
}

} // namespace hexarena
