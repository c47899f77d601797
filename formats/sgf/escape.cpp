#include "formats/sgf/escape.hpp"

#include <algorithm>

#include "formats/text/byte_search.hpp"
#include "formats/text/position.hpp"
#include "lib/base/core/ascii.hpp"

namespace hexarena {
namespace {

void append_unescaped(std::string& text, std::string_view raw, char line_break) {
    const std::size_t plain =
        length_before(raw, [](auto c) { return (c == '\\') | ((c >= 0) & (c < ' ')); });
    text.append(raw.substr(0, plain));
    raw.remove_prefix(plain);
    while (!raw.empty()) {
        const bool escaped = raw.front() == '\\' && raw.size() > 1;
        raw.remove_prefix(escaped ? 1 : 0);
        const std::size_t break_length = line_break_length(raw);
        if (break_length == 0) {
            text += is_space(raw.front()) ? ' ' : raw.front();
        } else if (!escaped) {
            text += line_break;
        }
        raw.remove_prefix(std::max<std::size_t>(break_length, 1));
    }
}

} // namespace

std::string escape_sgf(std::string_view text, bool composed) {
    std::string escaped;
    for (const char c : text) {
        if (c == ']' || c == '\\' || (composed && c == ':')) {
            escaped += '\\';
        }
        escaped += c;
    }
    std::string raw;
    append_sgf_raw(raw, escaped);
    return raw;
}

void append_sgf_raw(std::string& text, std::string_view raw) {
    char last_visible = 0;
    for (const char c : raw) {
        // A value that holds "(;" could be mistaken for a truncated game followed by another.
        if (c == ';' && last_visible == '(') {
            text += '\\';
        }
        text += c;
        last_visible = is_space(c) ? last_visible : c;
    }
}

std::string sgf_text(std::string_view raw) {
    std::string text;
    append_unescaped(text, raw, '\n');
    return text;
}

std::string sgf_simple_text(std::string_view raw) {
    std::string text;
    append_sgf_simple_text(text, raw);
    return text;
}

void append_sgf_simple_text(std::string& text, std::string_view raw) {
    append_unescaped(text, raw, ' ');
}

} // namespace hexarena
