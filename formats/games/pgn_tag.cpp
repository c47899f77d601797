#include "formats/games/pgn_tag.hpp"

#include <algorithm>
#include <array>

#include "lib/core/ascii.hpp"

namespace hexarena {
namespace {

constexpr std::array<std::string_view, pgn_tag_count> pgn_tag_names{"Event", "Date",   "White",
                                                                    "Black", "Result", "Pair"};

std::optional<PgnTag> known_tag(std::string_view name) {
    const auto same_letter = [](char a, char b) { return (a | 0x20) == (b | 0x20); };
    for (std::size_t tag = 0; tag < pgn_tag_names.size(); ++tag) {
        if (std::ranges::equal(name, pgn_tag_names[tag], same_letter)) {
            return static_cast<PgnTag>(tag);
        }
    }
    return std::nullopt;
}

std::size_t after_spaces(std::string_view line, std::size_t at) {
    while (at < line.size() && is_space(line[at])) {
        ++at;
    }
    return at;
}

} // namespace

// Tags come by the million, and are too short for library searches to pay.
std::optional<PgnTagPair> take_tag_pair(std::string_view& line) {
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
                line.remove_prefix(after_spaces(line, close + 1));
                return tag;
            }
        }
    }
    return std::nullopt;
}

void PgnTagPair::copy_value(std::string& text) const {
    const std::string_view value = trim(raw_value);
    text.clear();
    if (value.size() != 1 || value[0] != '?') {
        text.append(value);
    }
    for (std::size_t at = 0; has_escapes && at < text.size(); ++at) {
        if (text[at] == '\\' && (text[at + 1] == '\\' || text[at + 1] == '"')) {
            text.erase(at, 1);
        }
    }
}

} // namespace hexarena
