#pragma once

#include <cstdint>
#include <string_view>

namespace hexarena {

/// A place in a text, counted from 1. Columns count characters, not bytes.
struct TextPosition {
    std::int64_t line = 1;
    std::int64_t column = 1;

    bool operator==(const TextPosition&) const = default;
};

constexpr bool is_line_break(char c) {
    return c == '\n' || c == '\r';
}

/// The length of the line break at the start of `text`, or 0. LF, CR, CRLF and LFCR are one each.
constexpr std::size_t line_break_length(std::string_view text) {
    if (text.empty() || !is_line_break(text[0])) {
        return 0;
    }
    return text.size() > 1 && is_line_break(text[1]) && text[1] != text[0] ? 2 : 1;
}

/// The offset of the first line break in `text`, or its size.
std::size_t line_length(std::string_view text);

/// Removes the first line and its break from `text`, and returns the line.
inline std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, line_length(text));
    text.remove_prefix(line.size() + line_break_length(text.substr(line.size())));
    return line;
}

/// The position after UTF-8 `text` that begins at `start`.
TextPosition advanced(TextPosition start, std::string_view text);

} // namespace hexarena
