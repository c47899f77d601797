#include "lib/event/intake/makefile.hpp"

#include <algorithm>
#include <vector>

#include "lib/base/core/ascii.hpp"
#include "lib/base/settings/placeholders.hpp"

namespace hexarena {
namespace {

/// With its variables expanded.
struct WrittenRule {
    std::string target;
    std::string needs;
    std::vector<std::string> commands;
};

std::vector<WrittenRule> rules_in(const std::string& makefile) {
    constexpr std::size_t longest_value = 200;
    constexpr std::size_t longest_line = 2000;
    Replacements variables;
    const auto expanded = [&](std::string_view text) {
        return replaced(replaced(text.substr(0, longest_line), variables).substr(0, longest_line),
                        variables);
    };
    std::vector<WrittenRule> rules;
    for (const std::string_view line : split(makefile, '\n')) {
        const std::size_t mark = line.find_first_of(":=?");
        const std::size_t equals = line.find('=');
        if (line.starts_with('\t') && !rules.empty()) {
            rules.back().commands.push_back(expanded(line));
        } else if (equals != line.npos && equals - mark <= 1) {
            const std::string name(trim(line.substr(0, mark)));
            variables["$(" + name + ')'] = variables["${" + name + '}'] =
                trim(line.substr(equals + 1, longest_value));
        } else if (mark != line.npos && !line.starts_with('#') && !line.starts_with('.')) {
            rules.push_back({std::string(trim(expanded(line.substr(0, mark)))),
                             expanded(line.substr(mark + 1))});
        }
    }
    return rules;
}

std::string program_of(const WrittenRule& rule) {
    for (const std::string& command : rule.commands) {
        const std::vector<std::string_view> words = split_words(command);
        const auto flag = std::ranges::find(words, "-o");
        if (words.end() - flag > 1 && std::ranges::count(words, "-c") == 0) {
            return flag[1] == "$@" ? rule.target : std::string(flag[1]);
        }
    }
    return "";
}

bool mentions_word(const WrittenRule& rule, std::string_view word) {
    const auto holds = [&](const std::string& text) { return text.find(word) != text.npos; };
    return holds(rule.needs) || std::ranges::any_of(rule.commands, holds);
}

} // namespace

std::optional<MakeRule> linking_rule(const std::string& makefile, const std::string& main_stem) {
    const std::vector<WrittenRule> rules = rules_in(makefile);
    std::vector<WrittenRule> linking = rules;
    std::erase_if(linking, [](const WrittenRule& rule) {
        const std::string names = rule.target + program_of(rule);
        return program_of(rule).empty() || names.find("test") != names.npos ||
               names.find("debug") != names.npos;
    });
    if (linking.size() > 1) {
        std::erase_if(linking,
                      [&](const auto& rule) { return !mentions_word(rule, main_stem + '.'); });
    }
    if (linking.empty()) {
        return std::nullopt;
    }
    MakeRule rule{linking.front().target, program_of(linking.front())};
    // The default may first make folders, and it must not go on to run or test anything.
    const WrittenRule& first = rules.front();
    if (first.commands.empty() && std::ranges::count(split_words(first.needs), rule.target) > 0 &&
        !mentions_word(first, "test") && !mentions_word(first, "run")) {
        rule.target = first.target;
    }
    const bool is_plain = (rule.program + rule.target).find_first_of("$% ") == std::string::npos &&
                          !rule.program.starts_with('/') && !rule.target.starts_with('-') &&
                          !rule.target.empty();
    return is_plain ? std::optional(rule) : std::nullopt;
}

} // namespace hexarena
