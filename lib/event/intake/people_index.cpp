#include "lib/event/intake/people_index.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"

namespace hexarena {
namespace {

/// The letters of a name, starting from each of its words. The first is as it is written. A
/// student's number within it is left out.
std::vector<std::string> turns_of(std::string_view name) {
    constexpr std::size_t most_words = 12;
    std::vector<std::string> words = words_of_name(name);
    if (words.size() > 1) {
        std::erase_if(words, is_student_number);
    }
    std::vector<std::string> turns;
    while (turns.size() < std::min(words.size(), most_words)) {
        turns.push_back(fmt::to_string(fmt::join(words, "")));
        std::ranges::rotate(words, words.begin() + 1);
    }
    return turns;
}

} // namespace

std::vector<std::string> words_of_name(std::string_view name) {
    std::string plain = without_accents(folded(to_valid_utf8(name)));
    std::ranges::replace_if(
        plain, [](char c) { return is_ascii({&c, 1}) && !is_letter(c) && !is_digit(c); }, ' ');
    const std::vector<std::string_view> words = split_words(plain);
    return {words.begin(), words.end()};
}

bool is_student_number(std::string_view word) {
    constexpr int fewest_digits = 5;
    return std::ranges::count_if(word, is_digit) >= fewest_digits;
}

void PeopleIndex::add(std::string_view name, std::size_t person) {
    const std::vector<std::string> turns = turns_of(name);
    for (const std::string& turn : turns) {
        in_any_turn_[turn].insert(person);
    }
    if (!turns.empty()) {
        as_written_[turns.front()].insert(person);
    }
}

std::set<std::size_t> PeopleIndex::find(std::string_view name) const {
    std::set<std::size_t> people;
    const auto add_from = [&](const People& index, const std::string& letters) {
        if (const auto found = index.find(letters); found != index.end()) {
            people.insert(found->second.begin(), found->second.end());
        }
    };
    const std::vector<std::string> turns = turns_of(name);
    for (const std::string& turn : turns) {
        add_from(&turn == turns.data() ? in_any_turn_ : as_written_, turn);
    }
    return people;
}

} // namespace hexarena
