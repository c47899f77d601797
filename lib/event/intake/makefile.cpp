#include "lib/event/intake/makefile.hpp"

#include <algorithm>
#include <map>

#include "lib/base/core/ascii.hpp"
#include "lib/base/settings/placeholders.hpp"

namespace hexarena {

std::optional<MakeRule> linking_rule(const std::string& makefile) {
    Replacements variables;
    const auto expanded = [&](std::string_view text) {
        return replaced(replaced(text, variables), variables);
    };
    std::map<std::string, std::string> targets; // by program
    std::string target;
    for (const std::string_view line : split(makefile, '\n')) {
        const std::size_t mark = line.find_first_of(":=?");
        const std::size_t equals = line.find('=');
        if (line.starts_with('\t')) {
            const std::string command = expanded(line);
            const std::vector<std::string_view> words = split_words(command);
            const auto flag = std::ranges::find(words, "-o");
            if (words.end() - flag > 1 && std::ranges::count(words, "-c") == 0 &&
                flag[1].find("test") == line.npos) {
                targets[flag[1] == "$@" ? target : std::string(flag[1])] = target;
            }
        } else if (mark != line.npos && equals - mark <= 1) {
            constexpr std::size_t longest_value = 200;
            const std::string name(trim(line.substr(0, mark)));
            variables["$(" + name + ')'] = variables["${" + name + '}'] =
                trim(line.substr(equals + 1, longest_value));
        } else if (mark != line.npos && !line.starts_with('#')) {
            target = trim(expanded(line.substr(0, mark)));
        }
    }
    if (targets.size() != 1) {
        return std::nullopt;
    }
    const auto& [program, rule] = *targets.begin();
    const bool is_plain = (program + rule).find_first_of("$% ") == std::string::npos &&
                          !program.starts_with('/') && !rule.starts_with('-') && !rule.empty();
    return is_plain ? std::optional(MakeRule{rule, program}) : std::nullopt;
}

} // namespace hexarena
