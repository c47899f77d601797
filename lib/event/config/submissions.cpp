#include "lib/event/config/submissions.hpp"

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <span>
#include <string_view>
#include <vector>

#include "lib/base/core/ascii.hpp"
#include "lib/base/process/program_file.hpp"

namespace hexarena {
namespace {

bool has_match_mark(std::string_view text) {
    return text.find("{path}") != text.npos || text.find("{stem}") != text.npos;
}

/// What may come before a program, such as `nice -n 5`, `timeout 10` or `env X=1`.
bool leads_to_program(std::string_view word) {
    return word.starts_with('-') || is_digit(word.front()) || word.find('=') != word.npos ||
           is_one_of(std::filesystem::path(word).filename().native(),
                     {"cargo", "cd", "dotnet", "env", "exec", "go", "mono", "nice", "nohup", "run",
                      "stdbuf", "taskset", "time", "timeout", "uv", "wine"});
}

/// `is_code` says that the match has the extension of a program.
bool command_runs_match(std::span<const std::string_view> words, bool is_code) {
    bool is_past_program = false;
    std::string_view previous;
    for (const std::string_view word : words) {
        if (is_one_of(word, {"&&", "||", ";", "|"}) || previous.ends_with(';')) {
            is_past_program = false;
        }
        if (has_match_mark(word) && (!is_past_program || (is_code && !previous.starts_with('-') &&
                                                          !word.starts_with('-')))) {
            return true;
        }
        const bool is_option_value = is_one_of(previous, {"-cp", "-classpath", "-W", "-X"});
        is_past_program |= !is_option_value && !leads_to_program(word) && !is_interpreter(word) &&
                           !is_one_of(word, {"&&", "||", ";", "|"});
        previous = word;
    }
    return false;
}

} // namespace

bool runs_matched_code(const PlayerConfig& model, const std::string& pattern) {
    const Launch& launch = model.entrant.engine.launch;
    const auto finds_code_there = [](const auto& variable) {
        return is_one_of(variable.first, {"CLASSPATH", "NODE_PATH", "PYTHONPATH"}) &&
               has_match_mark(variable.second);
    };
    // The line of `sh -c` is a command too.
    std::vector<std::string_view> words;
    for (const std::string& argument : launch.arguments) {
        if (!words.empty() && words.back() == "-c") {
            std::ranges::copy(split_words(argument), std::back_inserter(words));
        } else if (!argument.empty()) {
            words.emplace_back(argument);
        }
    }
    const bool is_code = is_one_of(std::filesystem::path(pattern).extension().native(),
                                   {".c", ".cpp", ".jar", ".java", ".js", ".py", ".sh"});
    return has_match_mark(model.written_folder) || command_runs_match(words, is_code) ||
           std::ranges::any_of(launch.environment, finds_code_there);
}

} // namespace hexarena
