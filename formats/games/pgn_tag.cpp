#include "formats/games/pgn_tag.hpp"

#include <algorithm>

#include "lib/core/ascii.hpp"

namespace hexarena {
namespace {

std::optional<PgnTag> known_tag(std::string_view name) {
    const auto same_letter = [](char a, char b) { return (a | 0x20) == (b | 0x20); };
    const auto if_named = [&](PgnTag tag, std::string_view word) {
        return std::ranges::equal(name, word, same_letter) ? std::optional(tag) : std::nullopt;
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

std::size_t after_spaces(std::string_view line, std::size_t at) {
    while (at < line.size() && is_space(line[at])) {
        ++at;
    }
    return at;
}

} // namespace

// Tags come by the million, and are too short for library searches to pay.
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
                const PgnTagPair tag{known_tag({&line[start], end - start}),
                                     {&line[open + 1], at - open - 1},
                                     has_escapes};
                rest.remove_prefix(after_spaces(line, close + 1));
                return tag;
            }
        }
    }
    return std::nullopt;
}

void PgnTagPair::copy_value(std::string& text) const {
    const std::string_view value = trim(raw_value);
    if (text != value) {
        text = value;
    }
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
