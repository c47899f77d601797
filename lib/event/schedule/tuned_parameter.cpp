#include "lib/event/schedule/tuned_parameter.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"

namespace hexarena {

double TunedParameter::place_of(double value) const {
    return log ? std::log(value / min) / std::log(max / min) : (value - min) / (max - min);
}

double TunedParameter::value_at(double place, double rounding) const {
    if (place <= 0 || place >= 1) {
        return place <= 0 ? min : max;
    }
    const double value = log ? min * std::pow(max / min, place) : std::lerp(min, max, place);
    if (integer) {
        return std::clamp(std::floor(value + rounding), min, max);
    }
    const double local_range = log ? value * std::log(max / min) : max - min;
    const int decimals = std::max(0, 3 - static_cast<int>(std::floor(std::log10(local_range))));
    return std::clamp(parse_number<double>(fmt::format("{:.{}f}", value, decimals)).value_or(value),
                      min, max);
}

std::vector<double> starting_values(const std::vector<TunedParameter>& parameters) {
    std::vector<double> values(parameters.size());
    std::ranges::transform(parameters, values.begin(), &TunedParameter::start);
    return values;
}

std::string parameter_text(double value) {
    std::array<char, 400> text{};
    // Adding 0 turns -0 into 0.
    const auto written =
        std::to_chars(text.data(), text.data() + text.size(), value + 0, std::chars_format::fixed);
    return {text.data(), written.ptr};
}

std::vector<std::string> assignments(const std::vector<TunedParameter>& parameters,
                                     const std::vector<double>& values) {
    std::vector<std::string> texts(parameters.size());
    std::ranges::transform(parameters, values, texts.begin(),
                           [](const TunedParameter& parameter, double value) {
                               return parameter.name + '=' + parameter_text(value);
                           });
    return texts;
}

} // namespace hexarena
