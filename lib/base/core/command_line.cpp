#include "lib/base/core/command_line.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"

namespace hexarena {

std::vector<std::string> split_command(std::string_view command) {
    std::vector<std::string> words;
    bool in_word = false;
    char quote = '\0';
    for (std::size_t i = 0; i < command.size(); ++i) {
        const char c = command[i];
        if (quote == '\0' && is_space(c)) {
            in_word = false;
            continue;
        }
        if (!std::exchange(in_word, true)) {
            words.emplace_back();
        }
        const char following = i + 1 < command.size() ? command[i + 1] : '\0';
        const bool escapable = quote == '\0' ? following != '\0'
                                             : quote == '"' && (following == '"' || following == c);
        if (c == '\\' && escapable) {
            words.back() += command[++i];
        } else if (quote == '\0' ? c == '"' || c == '\'' : c == quote) {
            quote = quote == '\0' ? c : '\0';
        } else {
            words.back() += c;
        }
    }
    if (quote != '\0') {
        throw UsageError(fmt::format("a quote is never closed in: {}", command));
    }
    if (words.empty()) {
        throw UsageError("the command is empty");
    }
    return words;
}

std::string shell_quoted(std::string_view word) {
    const auto is_plain = [](char c) {
        return is_letter(c) || is_digit(c) ||
               std::string_view("_-./:,+@").find(c) != std::string::npos;
    };
    if (!word.empty() && std::ranges::all_of(word, is_plain)) {
        return std::string(word);
    }
    std::string text = "'";
    for (const char c : word) {
        text += c == '\'' ? "'\\''" : std::string(1, c);
    }
    return text + "'";
}

std::string join_command(const std::vector<std::string>& words) {
    std::string command;
    for (const std::string& word : words) {
        command += (command.empty() ? "" : " ") + shell_quoted(word);
    }
    return command;
}

} // namespace hexarena
