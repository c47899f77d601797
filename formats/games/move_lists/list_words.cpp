#include "formats/games/move_lists/list_words.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "formats/games/parsed_game.hpp"
#include "lib/base/core/ascii.hpp"

namespace hexarena {
namespace {

const std::map<std::string, ListWord, std::less<>>& list_vocabulary() {
    static const auto vocabulary = [] {
        using enum ListWord::Kind;
        using Played = ListedMove::Kind;
        std::map<std::string, ListWord, std::less<>> all;
        const auto add = [&](std::string_view words, const ListWord& meaning) {
            for (const std::string_view word : split_words(words)) {
                all.emplace(word, meaning);
            }
        };
        add("swap swaps s", {.kind = move, .move = Played::swap});
        add("swap-pieces", {.kind = move, .move = Played::swap_pieces});
        add("swap-sides", {.kind = move, .move = Played::swap_sides});
        add("pass passes", {.kind = move, .move = Played::pass});
        add("resign resigns resigned", {.kind = move, .move = Played::resignation});
        add("forfeit forfeits", {.kind = move, .move = Played::forfeit});
        add("timeout time-out", {.kind = move, .move = Played::time_out});
        add("b black", {.kind = colour, .colour = ListedColour::black});
        add("w white", {.kind = colour, .colour = ListedColour::white});
        add("r red", {.kind = colour, .colour = ListedColour::red});
        add("blue", {.kind = colour, .colour = ListedColour::blue});
        add("places plays", {.kind = verb});
        add("size sz boardsize board_size", {.kind = size_label});
        add("wins won", {.kind = wins});
        add("winner lost loses draw drawn resignation horizontal horizontally", {.kind = outcome});
        return all;
    }();
    return vocabulary;
}

/// The length of the separator at the start of `text`, or 0. The non-ASCII separators come from
/// word processors.
std::size_t separator_length(std::string_view text) {
    if (is_letter(text.front()) || is_digit(text.front())) {
        return 0;
    }
    if (is_space(text.front()) ||
        std::string_view(",;.:(){}[]\"'|!?=*").find(text.front()) != text.npos) {
        return 1;
    }
    for (const std::string_view wide :
         {"\u00a0", "\u202f", "\u2026", "\u3000", "\uff0c", "\u2013", "\u201c", "\u201d"}) {
        if (text.starts_with(wide)) {
            return wide.size();
        }
    }
    return 0;
}

std::size_t digits_at(std::string_view text) {
    return std::ranges::find_if_not(text, is_digit) - text.begin();
}

/// The length of a size such as `13x13` or `13 × 13` at the start of `text`, or 0.
std::size_t size_length(std::string_view text) {
    const std::size_t columns = digits_at(text);
    std::size_t at = std::min(text.find_first_not_of(' ', columns), text.size());
    const bool has_sign = text.substr(at).starts_with("\u00d7");
    if (columns == 0 || at == text.size() || !(has_sign || to_lower(text[at]) == 'x')) {
        return 0;
    }
    const bool is_spaced = at > columns;
    at += has_sign ? 2 : 1;
    // "1 x4" is a numbered move.
    if (is_spaced && !text.substr(at).starts_with(' ')) {
        return 0;
    }
    at += is_spaced ? 1 : 0;
    const std::size_t end = at + digits_at(text.substr(at));
    return end > at && (end == text.size() || separator_length(text.substr(end)) > 0) ? end : 0;
}

/// The length of a value such as `-1.0` or `3e-05` that begins `text` and that no word follows, or
/// 0. Larger numbers may be mistyped moves, and `1.e5` is a numbered move.
std::size_t value_length(std::string_view text) {
    constexpr std::size_t longest_tail = 64;
    if (text.size() > longest_tail) {
        return 0;
    }
    const std::string_view word = text.substr(0, text.find_first_not_of("0123456789+-.eE"));
    const auto value = parse_number<double>(word.substr(word.starts_with('+') ? 1 : 0));
    const std::string_view rest = text.substr(word.size());
    const bool is_last =
        rest.empty() || (separator_length(rest) > 0 && std::ranges::none_of(rest, is_letter));
    return value && std::abs(*value) <= 1 && is_digit(word.back()) && is_last ? word.size() : 0;
}

/// The length of the word at the start of `text`. Two phrases count as one word each.
std::size_t word_length(std::string_view text) {
    if (const std::size_t length =
            is_letter(text.front()) ? 0 : std::max(size_length(text), value_length(text));
        length > 0) {
        return length;
    }
    for (const std::string_view phrase : {"times out", "timed out"}) {
        if (equals_ignoring_case(text.substr(0, phrase.size()), phrase)) {
            return phrase.size();
        }
    }
    std::size_t length = 0;
    while (length < text.size() && separator_length(text.substr(length)) == 0) {
        ++length;
    }
    return length;
}

ListWord meaning_of(std::string_view text) {
    using enum ListWord::Kind;
    if (const auto cell = parse_cell(text)) {
        return {.kind = move, .move = ListedMove::Kind::stone, .cell = *cell};
    }
    if (digits_at(text) == text.size() || value_length(text) == text.size()) {
        return {.kind = number};
    }
    if (size_length(text) == text.size()) {
        return {.kind = size};
    }
    const std::string lower = to_lower(text);
    if (parse_game_score(lower) || lower.starts_with("b+") || lower.starts_with("w+")) {
        return {.kind = score};
    }
    const auto known = list_vocabulary().find(lower.ends_with(" out") ? "timeout" : lower);
    return known != list_vocabulary().end() ? known->second : ListWord{};
}

/// The length of the move with which a run of moves begins, or 0.
std::size_t length_in_run(std::string_view run) {
    for (const std::string_view word : {"swap-pieces", "swap-sides", "swap", "pass", "resign"}) {
        if (equals_ignoring_case(run.substr(0, word.size()), word)) {
            return word.size();
        }
    }
    const std::size_t letters = std::ranges::find_if_not(run, is_letter) - run.begin();
    const std::size_t digits = digits_at(run.substr(letters));
    return letters >= 1 && letters <= 2 && digits >= 1 && digits <= 2 ? letters + digits : 0;
}

/// Splits moves that are run together, as `f8g8c11` or `f8-g8`. A run of four moves or more may
/// end in something else, which is then a word of its own. Any other word is left whole.
void add_run_or_word(std::string_view line, TextSpan span, std::vector<ListWord>& words) {
    const std::size_t before = words.size();
    const std::size_t end = span.offset + span.length;
    std::size_t at = span.offset;
    for (std::size_t length = 0; (length = length_in_run(line.substr(at, end - at))) > 0;) {
        words.push_back(meaning_of(line.substr(at, length)));
        words.back().span = {at, length};
        at += length + (at + length < end && line[at + length] == '-' ? 1 : 0);
    }
    if (at < end && words.size() - before < 4) {
        words.resize(before);
        at = span.offset;
    }
    if (at < end) {
        words.push_back({.span = {at, end - at}});
    }
}

void add_word(std::string_view line, TextSpan span, std::vector<ListWord>& words) {
    ListWord word = meaning_of(span.in(line));
    const bool is_possessive = span.length == 1 && span.offset > 0 && line[span.offset - 1] == '\'';
    if (word.kind == ListWord::Kind::number && !words.empty() &&
        words.back().kind == ListWord::Kind::size_label) {
        word.kind = ListWord::Kind::size;
    }
    if (word.kind != ListWord::Kind::other && !is_possessive) {
        word.span = span;
        words.push_back(word);
    } else if (span.in(line) != "-") {
        add_run_or_word(line, span, words);
    }
}

} // namespace

std::vector<ListWord> list_words(std::string_view line, std::size_t begin) {
    std::vector<ListWord> words;
    bool has_move = false;
    int brackets = 0;
    for (std::size_t at = begin; at < line.size();) {
        if (const std::size_t length = separator_length(line.substr(at)); length > 0) {
            brackets += line[at] == '(' || line[at] == '{' ? 1 : 0;
            brackets -= brackets > 0 && (line[at] == ')' || line[at] == '}') ? 1 : 0;
            at += length;
            continue;
        }
        const TextSpan span{at, word_length(line.substr(at))};
        const std::size_t before = words.size();
        add_word(line, span, words);
        at += span.length;
        const bool is_bracketed_swap =
            span.offset > 0 && equals_ignoring_case(line.substr(span.offset - 1, 6), "(swap)");
        for (std::size_t index = before; index < words.size(); ++index) {
            words[index].is_aside = brackets > 0 && has_move && !is_bracketed_swap;
            has_move = has_move || (brackets == 0 && words[index].kind == ListWord::Kind::move);
        }
    }
    return words;
}

bool are_numbered_cells(std::span<const ListWord> words, std::string_view line) {
    constexpr std::size_t fewest = 4;
    const auto is_number = [](const ListWord& word) { return word.kind == ListWord::Kind::number; };
    const auto fits = [&](const ListWord& word) {
        return is_number(word) ||
               (word.kind == ListWord::Kind::move && word.move != ListedMove::Kind::stone);
    };
    // Dates, times and numbered moves have stops or colons.
    return words.size() >= fewest && is_number(words[0]) && is_number(words[2]) &&
           std::ranges::all_of(words, fits) && line.find_first_of(".:") >= words.back().span.offset;
}

} // namespace hexarena
