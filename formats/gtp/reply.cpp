#include "formats/gtp/reply.hpp"

#include <algorithm>

#include "formats/text/unicode.hpp"
#include "lib/core/ascii.hpp"

namespace hexarena::gtp {

void ReplyReader::feed(std::string_view bytes) {
    for (const char byte : bytes) {
        if (byte == '\n') {
            // A line of nothing but spaces ends a reply like an empty one.
            buffer_.erase(buffer_.find_last_not_of(' ') + 1);
            buffer_ += byte;
        } else if (byte == '\t') {
            buffer_ += ' ';
        } else if (static_cast<unsigned char>(byte) >= ' ' && byte != '\x7f') {
            buffer_ += byte;
        }
    }
}

std::optional<Reply> ReplyReader::next() {
    if (searched_ == 0) {
        buffer_.erase(0, buffer_.find_first_not_of(" \n"));
    }
    if (buffer_.empty()) {
        return std::nullopt;
    }
    const char mark = buffer_.front();
    const bool framed = mark == '=' || mark == '?';
    const std::string_view terminator = framed ? "\n\n" : "\n";
    const std::size_t end = buffer_.find(terminator, searched_);
    if (end == buffer_.npos) {
        searched_ = buffer_.find_last_not_of(' ');
        return std::nullopt;
    }

    std::string_view text = std::string_view(buffer_).substr(0, end);
    Reply reply{.kind = Reply::Kind::garbage};
    if (framed) {
        reply.kind = mark == '=' ? Reply::Kind::success : Reply::Kind::failure;
        text = {std::find_if_not(text.begin() + 1, text.end(), is_digit), text.end()};
    }
    reply.text = to_valid_utf8(trim(text));
    buffer_.erase(0, end + terminator.size());
    searched_ = 0;
    return reply;
}

} // namespace hexarena::gtp
