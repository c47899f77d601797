#include "formats/text/position.hpp"

#include <algorithm>
#include <functional>

#include "formats/text/byte_search.hpp"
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
    while (true) {
        const std::size_t length = plain_length(text);
        start.column += static_cast<std::int64_t>(length);
        text.remove_prefix(length);
        if (text.empty()) {
            return start;
        }
        if (is_line_break(text.front())) {
            start = {start.line + 1, 1};
            text.remove_prefix(line_break_length(text));
        } else {
            const std::string_view rest_of_line = text.substr(0, line_length(text));
            text.remove_prefix(rest_of_line.size());
            if (text.empty()) {
                start.column +=
                    std::ranges::count_if(rest_of_line, std::not_fn(is_continuation_byte));
            }
        }
    }
}

} // namespace hexarena
