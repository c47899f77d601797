#include "lib/engines/entrants/changes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/text/unicode.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/base/process/concealed_environment.hpp"

namespace hexarena {

std::string to_string(const Change& change) {
    return (change.engine.empty() ? "" : "engine " + in_quotes(change.engine) + ": ") +
           change.setting + (change.how.empty() ? "" : ": ") + change.how;
}

std::string indented_list(const std::vector<Change>& changes) {
    std::string text;
    for (const Change& change : changes) {
        text += "\n  " + to_string(change);
    }
    return text;
}

std::vector<Change> changed_facts(const Facts& before, const Facts& now) {
    std::map<std::string, std::pair<std::string, std::string>> values;
    for (const auto& [key, value] : before) {
        values[key].first = value;
    }
    for (const auto& [key, value] : now) {
        values[key].second = value;
    }
    const auto shown = [](const std::string& value) {
        return value.empty() ? "unset" : printable(value);
    };
    std::vector<Change> changes;
    for (const auto& [key, both] : values) {
        if (key == "environment" && both.first != both.second) {
            changes.push_back({key, printable(fmt::to_string(fmt::join(
                                        changed_variables(both.first, both.second), ", ")))});
        } else if (both.first != both.second) {
            changes.push_back(
                {key == "sha256" ? "binary (SHA-256)" : key,
                 fmt::format("was {}, is {}", shown(both.first), shown(both.second))});
        }
    }
    return changes;
}

} // namespace hexarena
