#include "lib/base/process/concealed_environment.hpp"

#include <algorithm>
#include <iterator>
#include <set>

#include "lib/base/core/ascii.hpp"
#include "lib/base/core/command_line.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/process/program_file.hpp"

namespace hexarena {

std::string conceal_environment(std::string_view assignments) {
    std::vector<std::string> words;
    try {
        words = assignments.empty() ? words : split_command(assignments);
    } catch (const UsageError&) {
        words = {std::string(assignments)}; // A name holds a quote.
    }
    std::string text;
    for (const std::string& word : words) {
        const std::size_t equals = word.find('=');
        text.append(text.empty() ? "" : " ")
            .append(word, 0, equals == word.npos ? 0 : equals)
            .append("=" + sha256_of_text(word).substr(0, 16));
    }
    return text;
}

std::vector<std::string> changed_variables(std::string_view before, std::string_view now) {
    const auto sorted_words = [](std::string_view text) {
        std::vector<std::string_view> words = split_words(text);
        std::ranges::sort(words);
        return words;
    };
    std::vector<std::string_view> differences;
    std::ranges::set_symmetric_difference(sorted_words(before), sorted_words(now),
                                          std::back_inserter(differences));
    std::set<std::string> names;
    for (const std::string_view word : differences) {
        names.emplace(word.substr(0, word.find('=')));
    }
    return {names.begin(), names.end()};
}

} // namespace hexarena
