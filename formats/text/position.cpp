#include "formats/text/position.hpp"

#include <algorithm>

#include "formats/text/unicode.hpp"

namespace hexarena {

std::size_t line_length(std::string_view text) {
    // Two calls of memchr are faster than one loop. Searching in blocks keeps a text without LF
    // from taking quadratic time.
    constexpr std::size_t block_size = 512;
    for (std::size_t start = 0; start < text.size(); start += block_size) {
        const std::string_view block = text.substr(start, block_size);
        const std::size_t feed = block.find('\n');
        const std::size_t first = std::min(feed, block.substr(0, feed).find('\r'));
        if (first != block.npos) {
            return start + first;
        }
    }
    return text.size();
}

TextPosition advanced(TextPosition start, std::string_view text) {
    for (std::size_t length = line_length(text); length < text.size(); length = line_length(text)) {
        text.remove_prefix(length + line_break_length(text.substr(length)));
        start = {start.line + 1, 1};
    }
    start.column += std::ssize(text);
    if (!is_ascii(text)) {
        start.column -= std::ranges::count_if(text, is_continuation_byte);
    }
    return start;
}

} // namespace hexarena
