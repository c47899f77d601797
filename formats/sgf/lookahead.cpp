#include "formats/sgf/lookahead.hpp"

#include <algorithm>

#include "formats/text/position.hpp"
#include "lib/core/ascii.hpp"

namespace hexarena {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

std::string_view after_space(std::string_view text) {
    return text.substr(std::ranges::find_if_not(text, is_space) - text.begin());
}

std::string_view leading_word(std::string_view text) {
    return text.substr(0, std::ranges::find_if_not(text, is_letter) - text.begin());
}

bool starts_property(std::string_view text) {
    const std::string_view id = leading_word(text);
    return !id.empty() && after_space(text.substr(id.size())).starts_with('[');
}

bool is_capitals(std::string_view word) {
    return std::ranges::all_of(word, [](char c) { return c >= 'A' && c <= 'Z'; });
}

/// Whether `text` holds what looks like a property, such as `PW[` or `;B[`.
bool holds_property(std::string_view text) {
    for (std::size_t at = text.find('[', 2); at != nowhere; at = text.find('[', at + 1)) {
        if (is_capitals(text.substr(at - 1, 1)) &&
            (text[at - 2] == ';' || is_capitals(text.substr(at - 2, 1)))) {
            return true;
        }
    }
    return false;
}

} // namespace

bool starts_tree(std::string_view text) {
    if (!text.starts_with('(')) {
        return false;
    }
    const std::string_view inside = after_space(text.substr(1, sgf_lookahead));
    if (!inside.starts_with(';')) {
        return starts_game(text);
    }
    const std::string_view node = after_space(inside.substr(1));
    const std::string_view id = leading_word(node);
    const bool cut_short = id.size() <= 2 && is_capitals(id) &&
                           (id.size() == node.size() || is_line_break(node[id.size()]));
    return starts_property(node) || cut_short || node.starts_with(';') || node.starts_with('(');
}

bool starts_game(std::string_view text) {
    if (!text.starts_with('(')) {
        return false;
    }
    text = after_space(text.substr(1, sgf_lookahead));
    text = after_space(text.substr(text.starts_with(';') ? 1 : 0));
    while (text.starts_with('[') || starts_property(text)) {
        const std::string_view id = leading_word(text);
        if (equals_ignoring_case(id, "FF") || equals_ignoring_case(id, "GM") ||
            equals_ignoring_case(id, "SZ")) {
            return true;
        }
        std::size_t end = 0;
        while (end < text.size() && text[end] != ']') {
            // A value that runs into another tree was cut short, and what follows is not its node.
            if (text[end] == '[' && text.substr(0, end).find('(') != nowhere) {
                return false;
            }
            end += text[end] == '\\' ? 2 : 1;
        }
        text = after_space(text.substr(std::min(end + 1, text.size())));
    }
    return false;
}

std::size_t find_tree(std::string_view text) {
    std::size_t at = text.find('(');
    while (at != nowhere && !starts_tree(text.substr(at))) {
        at = text.find('(', at + 1);
    }
    return at;
}

bool can_follow_value(std::string_view text) {
    text = after_space(text);
    return text.empty() || text.substr(0, 1).find_first_of("[;()") == 0 || starts_property(text);
}

std::size_t lenient_value_length(std::string_view text, std::size_t first_bracket) {
    const std::string_view rest = text.substr(first_bracket + 1, sgf_lookahead / 2);
    for (std::size_t at = 0; at < rest.size(); at += rest[at] == '\\' ? 2 : 1) {
        const std::size_t length = first_bracket + 1 + at;
        if (rest[at] == ']' && can_follow_value(text.substr(length + 1, sgf_lookahead / 2))) {
            return holds_property(text.substr(first_bracket, at + 1)) ? first_bracket : length;
        }
    }
    return first_bracket;
}

std::size_t literal_name_length(std::string_view text, std::string_view id) {
    constexpr std::size_t longest_name = 512;
    std::string_view line = text.substr(0, longest_name);
    line = line.substr(0, std::min(line_length(line), line.find("(;FF[")));
    const std::size_t usual_end = line.find(id == "PB" ? "]PW[" : "]SZ[");
    if (usual_end != nowhere && !holds_property(line.substr(0, usual_end))) {
        return usual_end;
    }
    for (std::size_t at = line.find(']'); at != nowhere; at = line.find(']', at + 1)) {
        const std::string_view next = line.substr(at + 1);
        if (starts_property(next) && is_capitals(leading_word(next))) {
            return at;
        }
    }
    return nowhere;
}

std::size_t find_swallowed_game(std::string_view text, std::size_t length) {
    const std::size_t last_closed = text.substr(0, length).rfind(']');
    const std::size_t from = last_closed == nowhere ? 0 : last_closed;
    const std::string_view tail = text.substr(from, length - from);
    const std::size_t open = tail.substr(0, tail.rfind('[')).rfind('(');
    const bool found =
        open != nowhere && tail.find('[') != nowhere && starts_game(text.substr(from + open));
    return found ? from + open : nowhere;
}

} // namespace hexarena
