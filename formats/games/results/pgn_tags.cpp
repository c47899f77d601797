// Parses one tag of PGN.

#include <algorithm>
#include <cstddef>

#include "formats/games/results/pgn.hpp"
#include "lib/base/core/ascii.hpp"

namespace hexarena {
namespace {

std::size_t after_spaces(std::string_view line, std::size_t at) {
    while (at < line.size() && is_space(line[at])) {
        ++at;
    }
    return at;
}

} // namespace

std::optional<PgnTag> known_tag(std::string_view name) {
    const auto same_letter = [](char a, char b) { return (a | 0x20) == (b | 0x20); };
    const auto if_named = [&](PgnTag tag, std::string_view word) {
        return name == word || std::ranges::equal(name, word, same_letter) ? std::optional(tag)
                                                                           : std::nullopt;
    };
    switch (name.empty() ? ' ' : to_lower(name.front())) {
    case 'b':
        return if_named(black_tag, "Black");
    case 'd':
        return if_named(date_tag, "Date");
    case 'e':
        return if_named(event_tag, "Event");
    case 'p':
        return if_named(pair_tag, "Pair");
    case 'r':
        return if_named(result_tag, "Result");
    case 'w':
        return if_named(white_tag, "White");
    default:
        return std::nullopt;
    }
}

// Plain loops are faster here than the library's searches, since tags are short and very many.
std::optional<PgnTagPair> take_tag_pair(std::string_view& rest) {
    const std::string_view line = rest;
    const std::size_t start = after_spaces(line, 1);
    std::size_t end = start;
    while (end < line.size() && line[end] > '"') {
        ++end;
    }
    const std::size_t open = after_spaces(line, end);
    if (open == line.size() || line[open] != '"') {
        return std::nullopt;
    }
    bool has_escapes = false;
    for (std::size_t at = open + 1; at < line.size(); ++at) {
        if (line[at] == '\\' && line.substr(at + 1) != "\"]") {
            has_escapes = true;
            ++at;
        } else if (line[at] == '"') {
            const std::size_t close = after_spaces(line, at + 1);
            if (close < line.size() && line[close] == ']') {
                const std::string_view name(&line[start], end - start);
                const PgnTagPair tag{
                    known_tag(name), {&line[open + 1], at - open - 1}, has_escapes, name};
                rest.remove_prefix(after_spaces(line, close + 1));
                return tag;
            }
        }
    }
    return std::nullopt;
}

void PgnTagPair::copy_value(std::string& text) const {
    const std::string_view value = trim(raw_value);
    text.clear();
    text.append(value);
    if (value == "?") {
        text.clear();
    }
    for (std::size_t at = 0; has_escapes && at < text.size(); ++at) {
        if (text[at] == '\\' && (text[at + 1] == '\\' || text[at + 1] == '"')) {
            text.erase(at, 1);
        }
    }
}

} // namespace hexarena
