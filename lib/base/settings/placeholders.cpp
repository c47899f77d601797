#include "lib/base/settings/placeholders.hpp"

#include <algorithm>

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

std::string fact_named(std::string_view key, const Facts& facts) {
    const auto found = std::ranges::find(facts, key, &Facts::value_type::first);
    return found == facts.end() ? "" : found->second;
}

Replacements marks_for(const Facts& values) {
    Replacements replacements;
    for (const auto& [name, value] : values) {
        replacements['{' + name + '}'] = value;
    }
    return replacements;
}

std::vector<std::string> assignments(const Facts& values) {
    std::vector<std::string> texts(values.size());
    std::ranges::transform(values, texts.begin(),
                           [](const auto& one) { return one.first + '=' + one.second; });
    return texts;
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
