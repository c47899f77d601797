#include "lib/ratings/lists/intervals.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "formats/json/json_values.hpp"

namespace hexarena {
namespace {

std::string spell_end(double end, const Estimate& estimate) {
    constexpr double least_whole_margin = 10;
    return Field::fixed(end, estimate.margin() < least_whole_margin ? 1 : 0).text();
}

} // namespace

std::string spell_interval(const Estimate& estimate, std::size_t high_width) {
    if (!std::isfinite(estimate.margin()) || estimate.margin() == 0) {
        return "";
    }
    return fmt::format("{} to {:>{}}", spell_end(estimate.low, estimate),
                       spell_end(estimate.high, estimate), high_width);
}

std::string spell_estimate(const Estimate& estimate) {
    const std::string value = Field::fixed(estimate.elo, 0).text();
    const std::string interval = spell_interval(estimate);
    return interval.empty() ? value : fmt::format("{} ({}: {})", value, interval_heading, interval);
}

void insert_intervals(Table& table, std::size_t column, std::span<const Estimate> estimates,
                      OutputFormat format) {
    const auto place = static_cast<std::ptrdiff_t>(column);
    const bool is_csv = format == OutputFormat::csv;
    table.headings.emplace(table.headings.begin() + place, is_csv ? "±95%" : interval_heading);
    if (is_csv) {
        table.headings.insert(table.headings.end(), {"Low", "High"});
    }
    std::size_t high_width = 0;
    for (const Estimate& estimate : estimates) {
        high_width = std::max(
            high_width, estimate.margin() > 0 ? spell_end(estimate.high, estimate).size() : 0);
    }
    for (std::size_t index = 0; index < estimates.size(); ++index) {
        const Estimate& estimate = estimates[index];
        std::vector<Field>& row = table.rows[index];
        row.insert(row.begin() + place, is_csv
                                            ? Field::fixed(estimate.margin(), 1)
                                            : Field::figure(spell_interval(estimate, high_width)));
        if (is_csv) {
            row.insert(row.end(), {Field::fixed(estimate.low, 1), Field::fixed(estimate.high, 1)});
        }
    }
}

void add_interval(nlohmann::ordered_json& json, const Estimate& estimate) {
    json["low"] = json_number(estimate.low, 3);
    json["high"] = json_number(estimate.high, 3);
}

} // namespace hexarena
