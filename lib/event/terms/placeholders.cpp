#include "lib/event/terms/placeholders.hpp"

#include <algorithm>
#include <utility>

#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"

namespace hexarena {

std::string replaced(std::string_view text, const Replacements& replacements) {
    std::string result;
    while (!text.empty()) {
        const auto found = std::ranges::find_if(
            replacements, [&](const auto& entry) { return text.starts_with(entry.first); });
        result += found == replacements.end() ? text.substr(0, 1) : found->second;
        text.remove_prefix(found == replacements.end() ? 1 : found->first.size());
    }
    return result;
}

EngineSpec replaced(EngineSpec engine, const Replacements& replacements) {
    for (std::vector<std::string>* texts : {&engine.launch.arguments, &engine.setup}) {
        for (std::string& text : *texts) {
            text = replaced(text, replacements);
        }
    }
    for (auto& [name, value] : engine.launch.environment) {
        value = replaced(value, replacements);
    }
    return engine;
}

Replacements marks_for(const std::vector<TunedParameter>& parameters,
                       const std::vector<double>& values) {
    Replacements replacements;
    for (std::size_t index = 0; index < parameters.size(); ++index) {
        replacements['{' + parameters[index].name + '}'] = parameter_text(values[index]);
    }
    return replacements;
}

EngineSpec with_values(EngineSpec engine, const std::vector<TunedParameter>& parameters,
                       const std::vector<double>& values) {
    return replaced(std::move(engine), marks_for(parameters, values));
}

void validate_placeholder_name(const std::string& name) {
    const auto is_allowed = [](char c) {
        return is_letter(c) || is_digit(c) || c == '_' || c == '-' || c == '.';
    };
    if (name.empty() || !std::ranges::all_of(name, is_allowed)) {
        throw UsageError(R"(the name must be made of letters, digits, "_", "-" and ".")");
    }
    if (name == "seed" || name == "path" || name == "stem") {
        throw UsageError('{' + name + "} already has a meaning, so choose another name");
    }
}

} // namespace hexarena
