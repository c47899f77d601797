#include "formats/sgf/lookahead.hpp"

#include <algorithm>

#include "formats/text/position.hpp"
#include "lib/base/core/ascii.hpp"

namespace hexarena {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

std::string_view after_space(std::string_view text) {
    return text.substr(std::ranges::find_if_not(text, is_space) - text.begin());
}

std::string_view leading_word(std::string_view text) {
    return text.substr(0, std::ranges::find_if_not(text, is_letter) - text.begin());
}

} // namespace

bool starts_property(std::string_view text) {
    const std::string_view id = leading_word(text);
    return !id.empty() && after_space(text.substr(id.size())).starts_with('[');
}

bool starts_tree(std::string_view text) {
    if (!text.starts_with('(')) {
        return false;
    }
    const std::string_view inside = after_space(text.substr(1, sgf_lookahead));
    if (!inside.starts_with(';')) {
        return starts_game(text);
    }
    // The first nodes may be empty.
    const std::string_view node =
        inside.substr(std::min(inside.find_first_not_of(";( \t\r\n"), inside.size()));
    const std::string_view id = leading_word(node);
    const bool is_truncated = id.size() <= 2 && std::ranges::all_of(id, is_capital) &&
                              (id.size() == node.size() || is_line_break(node[id.size()]));
    return starts_property(node) || is_truncated;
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
            // A value that runs into another tree was truncated, and what follows is not in its
            // node.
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
    const auto is_loop = [&] { // As in "for (; b[i]; ++i)" in a program.
        return trim(text.substr(0, at).substr(at - std::min<std::size_t>(at, 8)))
                   .ends_with("for") &&
               !starts_game(text.substr(at));
    };
    while (at != nowhere && (!starts_tree(text.substr(at)) || is_loop())) {
        at = text.find('(', at + 1);
    }
    return at;
}

bool can_follow_value(std::string_view text) {
    text = after_space(text);
    return text.empty() || text.substr(0, 1).find_first_of("[;()") == 0 || starts_property(text);
}

} // namespace hexarena
