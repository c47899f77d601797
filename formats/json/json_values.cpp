#include "formats/json/json_values.hpp"

#include <cmath>

#include <nlohmann/json.hpp>

namespace hexarena {

nlohmann::ordered_json json_number(double number, int decimals) {
    const double scale = std::pow(10, decimals);
    const double rounded = std::round(number * scale) / scale;
    if (!std::isfinite(rounded)) {
        return nullptr;
    }
    if (rounded == std::floor(rounded) && std::abs(rounded) < 1e15) {
        return static_cast<std::int64_t>(rounded);
    }
    return rounded;
}

} // namespace hexarena
