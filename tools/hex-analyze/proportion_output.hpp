#pragma once

#include <vector>

#include <nlohmann/json.hpp>

#include "formats/json/json_values.hpp"
#include "formats/table/table.hpp"
#include "lib/ratings/stats/proportion.hpp"

namespace hexarena {

/// Appends three fields: the share and the ends of its interval, all empty without trials.
inline void append_with_interval(std::vector<Field>& row, const Proportion& proportion) {
    const auto [low, high] = proportion.interval();
    for (const double share : {proportion.share(), low, high}) {
        row.push_back(proportion.trials > 0 ? Field::percent(share) : Field());
    }
}

/// An object with `count`, `of`, `rate`, `low` and `high`. The rate is null without trials.
inline nlohmann::ordered_json proportion_json(const Proportion& proportion) {
    constexpr int decimals = 4;
    const auto [low, high] = proportion.interval();
    return {{"count", proportion.successes},
            {"of", proportion.trials},
            {"rate", json_number(proportion.share(), decimals)},
            {"low", json_number(low, decimals)},
            {"high", json_number(high, decimals)}};
}

} // namespace hexarena
