#include "formats/sgf/lookahead.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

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

bool holds_free_text(std::string_view id) {
    static constexpr std::array ids{"AN", "BR", "BT", "C",  "CP", "EV", "GC", "GN", "N", "ON",
                                    "OT", "PB", "PC", "PW", "RO", "SO", "US", "WR", "WT"};
    return std::ranges::find(ids, id) != ids.end();
}

std::string escape_brackets(std::string_view raw) {
    std::string escaped;
    bool after_backslash = false;
    for (const char c : raw) {
        escaped.append(c == ']' && !after_backslash ? "\\" : "").push_back(c);
        after_backslash = c == '\\' && !after_backslash;
    }
    return escaped;
}

/// Whether the byte at `at` is the bracket of what looks like a property, such as `PW[` or `;B[`.
bool opens_property(std::string_view text, std::size_t at) {
    return at >= 2 && text[at] == '[' && is_capital(text[at - 1]) &&
           (text[at - 2] == ';' || is_capital(text[at - 2]));
}

bool holds_property(std::string_view text) {
    std::size_t at = text.find('[');
    while (at != text.npos && !opens_property(text, at)) {
        at = text.find('[', at + 1);
    }
    return at != text.npos;
}

/// The length of a value whose bracket at `first_bracket` cannot be its end. Returns
/// `first_bracket` if no later bracket can be the end either.
std::size_t lenient_length(std::string_view text, std::size_t first_bracket) {
    const std::size_t reach = std::min(text.size(), first_bracket + sgf_lookahead / 2);
    for (std::size_t at = first_bracket + 1; at < reach && !opens_property(text, at);
         at += text[at] == '\\' ? 2 : 1) {
        if (text[at] == ']' && can_follow_value(text.substr(at + 1, sgf_lookahead / 2))) {
            return at;
        }
    }
    return first_bracket;
}

/// The offset of a game that begins within the first `length` bytes of a value, or `npos`.
std::size_t find_game_inside_value(std::string_view text, std::size_t length) {
    const std::size_t last_closed = text.substr(0, length).rfind(']');
    const std::size_t from = last_closed == text.npos ? 0 : last_closed;
    const std::string_view tail = text.substr(from, length - from);
    const std::size_t open = tail.substr(0, tail.rfind('[')).rfind('(');
    const bool found = open != text.npos && tail.find('[') != text.npos &&
                       trim(tail.substr(open + 1)).starts_with(';') &&
                       starts_game(text.substr(from + open));
    return found ? from + open : text.npos;
}

/// The length of a `PB` or `PW` written without any escapes, or `npos`. `text` begins with it.
std::size_t literal_name_length(std::string_view text, std::string_view id) {
    constexpr std::size_t longest_name = 512;
    std::string_view line = text.substr(0, longest_name);
    line = line.substr(0, std::min(line_length(line), line.find("(;FF[")));
    const std::size_t usual_end = line.find(id == "PB" ? "]PW[" : "]SZ[");
    if (usual_end != line.npos && !holds_property(line.substr(0, usual_end))) {
        return usual_end;
    }
    for (std::size_t at = line.find(']'); at != line.npos; at = line.find(']', at + 1)) {
        const std::string_view next = line.substr(at + 1);
        if (starts_property(next) &&
            std::ranges::all_of(next.substr(0, next.find('[')), is_capital)) {
            return at;
        }
    }
    return line.npos;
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

ValueEnd find_value_end(std::string_view text, const SgfValue& value, bool is_literal_name,
                        Findings& findings) {
    const std::string_view rest = text.substr(value.offset);
    if (const auto length = is_literal_name ? literal_name_length(rest, value.id) : rest.npos;
        length != rest.npos) {
        ValueEnd end{escape_sgf(rest.substr(0, length)), value.offset + length + 1};
        if (end.raw.size() != length) {
            findings.add(checks::unescaped_name, value.offset, "the name is not escaped");
        }
        return end;
    }
    std::size_t length = value.raw.size();
    const std::size_t inner_game = find_game_inside_value(rest, length);
    if (inner_game != rest.npos || length == rest.size()) {
        return {.next = value.offset + std::min(inner_game, length), .is_cut = true};
    }
    if (!can_follow_value(rest.substr(length + 1, sgf_lookahead)) && holds_free_text(value.id)) {
        length = lenient_length(rest, length);
    }
    if (length > value.raw.size()) {
        findings.add(checks::unescaped_bracket, value.offset + value.raw.size(),
                     fmt::format("a \"]\" without a backslash was read as part of {}", value.id));
    }
    return {escape_brackets(rest.substr(0, length)), value.offset + length + 1};
}

} // namespace hexarena
