#include "lib/event/terms/tune_setting.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "lib/event/terms/placeholders.hpp"
#include "lib/event/terms/setting.hpp"
#include "lib/event/terms/tournament_rules.hpp"

namespace hexarena {
namespace {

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

} // namespace

Binding as_tune(TuneSettings& tune) {
    return as_object({{.key = "games",
                       .description = "Games to tune with, before the final match",
                       .value = as_whole(tune.games, 2, most_games_a_pairing),
                       .stored = true,
                       .required = true},
                      {.key = "parameters",
                       .description = "The numbers to tune",
                       .value = as_parameters(tune.parameters),
                       .stored = true,
                       .required = true}})
        .followed_by([](const ConfigNode& node) {
            node.require("games");
            node.require("parameters");
        });
}

} // namespace hexarena
