#include "lib/event/formats/tuned_parameter.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/settings/setting.hpp"

namespace hexarena {
namespace {

constexpr std::size_t most_tuned_parameters = 100;

Settings parameter_settings(TunedParameter& parameter) {
    const auto required = [](std::string_view key, std::string_view description, Binding value) {
        return Setting{key, description, std::move(value), /*stored=*/true, {}, /*required=*/true};
    };
    return {
        required("name", "{NAME} stands for its value in the first engine's entry",
                 as_text(parameter.name)),
        required("min", "The lowest value to try", as_number(parameter.min)),
        required("max", "The highest value to try", as_number(parameter.max)),
        {"start", "The value in use now; by default the middle", as_number(parameter.start), true},
        {"integer", "Whether it is a whole number", as_flag(parameter.integer), parameter.integer},
        {"log", "Whether it is varied by ratios, not differences", as_flag(parameter.log),
         parameter.log}};
}

/// The key that is wrong and why, or two empty texts.
std::pair<std::string, std::string> fault_in(const TunedParameter& parameter) {
    const auto& [name, min, max, start, integer, log] = parameter;
    constexpr double largest = 1e15;
    for (const auto& [key, value] : {std::pair{"min", min}, {"max", max}, {"start", start}}) {
        if (std::abs(value) > largest || (value != 0 && std::abs(value) < 1 / largest)) {
            return {key, "must be 0, or from 1e-15 to 1e15 in size"};
        }
        if (integer && value != std::floor(value)) {
            return {key, R"(must be a whole number, since the parameter has "integer")"};
        }
    }
    if (min >= max) {
        return {"max", R"(must be greater than "min")"};
    }
    if (log && min <= 0) {
        return {"min", R"(must be above 0, since the parameter has "log")"};
    }
    if (start < min || start > max) {
        return {"start", fmt::format("must lie in the range, from {} to {}", min, max)};
    }
    return {};
}

TunedParameter read_parameter(const ConfigNode& node) {
    TunedParameter parameter;
    as_object(parameter_settings(parameter)).read(node);
    node.require("name").placing_errors([&] { validate_placeholder_name(parameter.name); });
    node.require("min");
    node.require("max");
    const bool has_start = node.find("start").has_value();
    parameter.start = has_start ? parameter.start : parameter.min;
    if (const auto [key, fault] = fault_in(parameter); !key.empty()) {
        node.require(key).fail(fault);
    }
    parameter.start = has_start ? parameter.start : parameter.value_at(0.5);
    return parameter;
}

} // namespace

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

Facts named_values(const std::vector<TunedParameter>& parameters,
                   const std::vector<double>& values) {
    Facts named(parameters.size());
    std::ranges::transform(parameters, values, named.begin(),
                           [](const TunedParameter& parameter, double value) {
                               return std::pair(parameter.name, parameter_text(value));
                           });
    return named;
}

Binding as_parameters(std::vector<TunedParameter>& parameters) {
    TunedParameter unused;
    return {.schema = fmt::format(R"("type": "array", "minItems": 1, "items": {{{}}})",
                                  object_schema(parameter_settings(unused))),
            .read =
                [&parameters](const ConfigNode& node) {
                    const std::vector<ConfigNode> items = node.items();
                    if (items.empty() || items.size() > most_tuned_parameters) {
                        node.fail(
                            fmt::format("must have from 1 to {} entries", most_tuned_parameters));
                    }
                    for (const ConfigNode& item : items) {
                        const std::string name = parameters.emplace_back(read_parameter(item)).name;
                        if (std::ranges::count(parameters, name, &TunedParameter::name) > 1) {
                            item.require("name").fail("is that of an earlier parameter");
                        }
                    }
                },
            .save =
                [&parameters] {
                    StoredJson list = StoredJson::array();
                    for (TunedParameter& parameter : parameters) {
                        list.push_back(save_settings(parameter_settings(parameter)));
                    }
                    return list;
                },
            .load =
                [&parameters](const StoredJson& list) {
                    for (const StoredJson& json : list) {
                        load_settings(json, parameter_settings(parameters.emplace_back()));
                        if (const auto [key, fault] = fault_in(parameters.back()); !key.empty()) {
                            throw Error(fmt::format("a parameter's {} {}", key, fault));
                        }
                    }
                }};
}

} // namespace hexarena
