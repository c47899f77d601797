#pragma once

// How 95% intervals are shown.

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

#include "formats/table/table.hpp"
#include "lib/ratings/stats/fit.hpp"

namespace hexarena {

inline constexpr std::string_view interval_heading = "95% interval";

/// The interval, as in "-43 to 234", with a decimal if it is narrow. The upper end is padded to
/// `high_width`. It is empty for a fixed value, and if no errors were computed.
std::string spell_interval(const Estimate& estimate, std::size_t high_width = 0);

/// The value and its interval, as in "95 (95% interval: -43 to 234)".
std::string spell_estimate(const Estimate& estimate);

/// Inserts the intervals of `estimates`, one for each row, before `column`. In CSV that column is
/// the half-width "±95%", and the ends are in two last columns, "Low" and "High".
void insert_intervals(Table& table, std::size_t column, std::span<const Estimate> estimates,
                      OutputFormat format);

/// Adds the keys `low` and `high` to an object.
void add_interval(nlohmann::ordered_json& json, const Estimate& estimate);

} // namespace hexarena
