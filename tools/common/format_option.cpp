#include "tools/common/format_option.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "lib/core/ascii.hpp"
#include "lib/core/error.hpp"
#include "lib/core/near_miss.hpp"

namespace hexarena {
namespace {

/// `choices` names the formats in the order of `OutputFormat`.
void add_format_choices(CLI::App& command, OutputFormat& format, const std::string& choices) {
    const auto choose = [&format, choices](const std::string& word) {
        const std::vector<std::string_view> names = split(choices, '|');
        const auto found = std::ranges::find(names, to_lower(word));
        if (found == names.end()) {
            throw UsageError("--format takes " + choices + " here, not \"" + word + '"' +
                             suggest_near_miss(word, {names.begin(), names.end()}));
        }
        format = static_cast<OutputFormat>(found - names.begin());
    };
    command.add_option_function<std::string>("--format", choose, "How to print the result")
        ->type_name(choices);
}

} // namespace

void add_format_option(CLI::App& command, OutputFormat& format) {
    add_format_choices(command, format, "text|json");
}

void add_table_format_option(CLI::App& command, OutputFormat& format) {
    add_format_choices(command, format, "text|json|csv|markdown");
}

} // namespace hexarena
