#pragma once

#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "formats/table/table.hpp"
#include "lib/ratings/stats/proportion.hpp"

namespace hexarena {

/// Appends three fields: the share and the ends of its interval, all empty without trials.
void append_with_interval(std::vector<Field>& row, const Proportion& proportion);

/// An object with `count`, `of`, `rate`, `low` and `high`. The rate is null without trials.
nlohmann::ordered_json proportion_json(const Proportion& proportion);

} // namespace hexarena
