#include "formats/games/move_lists/number_rows.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "formats/text/position.hpp"
#include "lib/base/core/ascii.hpp"

namespace hexarena {
namespace {

std::optional<double> number_in_word(std::string_view word) {
    constexpr std::string_view minus_sign = "\u2212";
    // "1." numbers a move or a game.
    if (!is_digit(word.back())) {
        return std::nullopt;
    }
    if (word.starts_with(minus_sign)) {
        const std::optional<double> value = parse_number<double>(word.substr(minus_sign.size()));
        return value ? std::optional(-*value) : std::nullopt;
    }
    return parse_number<double>(word.substr(word.starts_with('+') ? 1 : 0));
}

/// A spreadsheet's errors, such as `#N/A` and `#REF!`, begin no comment.
std::string_view row_without_comment(std::string_view line) {
    const std::size_t mark = line.find('#');
    const std::string_view word = mark == line.npos ? "" : line.substr(mark + 1, 6);
    const std::size_t capitals = std::ranges::find_if_not(word, is_capital) - word.begin();
    const bool is_error = capitals > 0 && word.find_first_of("/!?") == capitals;
    return is_error ? line : line.substr(0, mark);
}

/// The one field that has several numbers, if it has at least half of them.
std::optional<int> field_of_list(const NumberRow& row) {
    const std::vector<NumberWord>& words = row.words;
    std::optional<int> field;
    for (std::size_t index = 1; index < words.size(); ++index) {
        const NumberWord& word = words[index];
        if (word.field == words[index - 1].field && word.value && words[index - 1].value &&
            std::exchange(field, word.field).value_or(word.field) != word.field) {
            return std::nullopt;
        }
    }
    return field && 2 * std::ranges::count(words, *field, &NumberWord::field) >= row.numbers()
               ? field
               : std::nullopt;
}

void keep_only_field(int field, NumberRow& row) {
    const auto is_beside = [&](const NumberWord& word) { return word.field != field; };
    if (const auto beside = std::ranges::find_if(row.words, is_beside); beside != row.words.end()) {
        row.unused = beside->token;
    }
    std::erase_if(row.words, is_beside);
    row.words.front().separators = 0;
}

/// An array fills up its shorter games with -1. A single one may be a label.
void drop_padding(NumberRow& row) {
    const auto is_filler = [](const NumberWord& word) { return word.value == -1; };
    const auto padding = std::find_if_not(row.words.rbegin(), row.words.rend(), is_filler).base();
    row.was_padded = row.words.end() - padding > 1;
    if (row.was_padded) {
        row.words.erase(padding, row.words.end());
    }
}

} // namespace

bool NumberWord::is_cell() const {
    return value && *value >= 0 && *value == std::floor(*value);
}

std::ptrdiff_t NumberRow::numbers() const {
    return std::ranges::count_if(words,
                                 [](const NumberWord& word) { return word.value.has_value(); });
}

bool NumberRow::is_data() const {
    // "12 swap" and "12 resign" are games.
    return !words.empty() && 2 * numbers() + (words[0].value ? 1 : 0) > std::ssize(words);
}

NumberRow split_number_row(std::string_view line) {
    constexpr std::string_view punctuation = " ,;\t|\"'[]()";
    const std::size_t label = line.substr(0, line.find_first_of(",;[")).find(':') + 1;
    // The label of "Game #3: 2 5" holds no comment.
    const std::size_t from = trim(line).starts_with('#') ? 0 : label;
    line = line.substr(0, from + row_without_comment(line.substr(from)).size());
    const std::string_view separators = line.find_first_of(",;") != line.npos ? ",;" : "\t|";
    NumberRow row;
    NumberWord next;
    std::optional<int> listed;
    char last_bracket = ' ';
    bool is_quoted = false;
    for (std::size_t at = label; at < line.size(); ++at) {
        const char c = line[at];
        if (punctuation.find(c) == punctuation.npos) {
            next.token = {line.substr(at, line.find_first_of(punctuation, at) - at), at};
            next.value = number_in_word(next.token.text);
            row.words.push_back(next);
            next.separators = 0;
            at += next.token.text.size() - 1;
        } else if (c == '[' || c == ']') {
            const bool ends_list = c == ']' && last_bracket == '[' && !row.words.empty() &&
                                   row.words.back().field == next.field;
            row.is_whole =
                row.is_whole && !(ends_list && listed) && !(c == ']' && last_bracket == ' ');
            listed = ends_list ? next.field : listed;
            last_bracket = c;
            ++next.field;
        } else if (c == '"') {
            is_quoted = !is_quoted;
        } else if (separators.find(c) != separators.npos) {
            ++next.separators;
            next.field += last_bracket == '[' || is_quoted ? 0 : 1;
        }
    }
    row.is_whole = row.is_whole && last_bracket != '[';
    if (const std::optional<int> field = listed ? listed : field_of_list(row)) {
        keep_only_field(*field, row);
    }
    drop_padding(row);
    return row;
}

NumberRows classify_number_rows(std::span<const std::string_view> lines) {
    constexpr std::size_t enough_lines = 200;
    // No game has more, since the cells 0, 1 and 2 are played once each.
    constexpr int most_labels_in_game = 5;
    int games = 0;
    int positions = 0;
    int others = 0;
    for (const std::string_view line : lines.first(std::min(lines.size(), enough_lines))) {
        const NumberRow row = split_number_row(line);
        const auto labels = std::ranges::count_if(row.words, &NumberWord::may_be_label);
        const auto cells = std::ranges::count_if(row.words, &NumberWord::is_cell);
        if (row.is_data() && labels > most_labels_in_game && labels + 2 >= row.numbers()) {
            ++positions;
        } else if (row.is_data() && cells > 0 && cells + 1 >= row.numbers()) {
            ++games;
        } else if (!row.words.empty()) {
            ++others;
        }
    }
    if (games + positions == 0 || others > games + positions + 3) {
        return NumberRows::none;
    }
    return positions > games ? NumberRows::positions : NumberRows::moves;
}

std::vector<std::string_view> lines_of_sample(std::string_view sample) {
    std::vector<std::string_view> lines;
    while (!sample.empty()) {
        lines.push_back(sample.substr(0, line_length(sample)));
        sample.remove_prefix(std::min(lines.back().size() + 1, sample.size()));
    }
    return lines;
}

} // namespace hexarena
