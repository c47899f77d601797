#include "tools/hex-analyze/proportion_output.hpp"

#include <nlohmann/json.hpp>

#include "formats/json/json_values.hpp"

namespace hexarena {

void append_with_interval(std::vector<Field>& row, const Proportion& proportion) {
    const auto [low, high] = proportion.interval();
    for (const double share : {proportion.share(), low, high}) {
        row.push_back(proportion.trials > 0 ? Field::percent(share) : Field());
    }
}

nlohmann::ordered_json proportion_json(const Proportion& proportion) {
    constexpr int decimals = 4;
    const auto [low, high] = proportion.interval();
    return {{"count", proportion.successes},
            {"of", proportion.trials},
            {"rate", json_number(proportion.share(), decimals)},
            {"low", json_number(low, decimals)},
            {"high", json_number(high, decimals)}};
}

} // namespace hexarena
