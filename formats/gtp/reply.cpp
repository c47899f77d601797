#include "formats/gtp/reply.hpp"

#include <algorithm>
#include <utility>

#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"

namespace hexarena::gtp {
namespace {

/// A reply begins with `=` or `?`, but so do some lines of start-up banners, such as `=====`, `=>
/// ready` and `= Engine =`.
bool begins_reply(std::string_view line) {
    if (line.front() != '=' && line.front() != '?') {
        return false;
    }
    if (line.size() == 1) {
        return true;
    }
    const std::size_t last = line.find_last_not_of('=');
    const bool is_boxed = line.back() == '=' && last != line.npos && line[last] == ' ';
    return (line[1] == ' ' || is_letter(line[1]) || is_digit(line[1])) && !is_boxed;
}

} // namespace

void ReplyReader::feed(std::string_view bytes) {
    for (const char byte : bytes) {
        if (byte == '\n') {
            const bool ended_in_space = buffer_.ends_with(' ');
            buffer_.erase(buffer_.find_last_not_of(' ') + 1);
            if (!(skips_lines_of_spaces_ && ended_in_space && buffer_.ends_with('\n'))) {
                buffer_ += byte;
            }
        } else if (byte == '\t') {
            buffer_ += ' ';
        } else if (static_cast<unsigned char>(byte) >= ' ' && byte != '\x7f') {
            buffer_ += byte;
        }
    }
}

std::optional<bool> ReplyReader::is_at_reply() {
    if (searched_ == 0) {
        if (after_mark_ && buffer_.starts_with('\n')) {
            hidden_ = Reply{.text = to_valid_utf8(trim(*std::exchange(after_mark_, std::nullopt)))};
        }
        buffer_.erase(0, buffer_.find_first_not_of(" \n"));
    }
    if (hidden_) {
        return std::nullopt;
    }
    if (first_line_end_ == 0) {
        const std::size_t end = buffer_.find('\n', searched_);
        if (end == buffer_.npos) {
            searched_ = buffer_.empty() ? 0 : buffer_.find_last_not_of(' ');
            return std::nullopt;
        }
        first_line_end_ = end;
    }
    return begins_reply(std::string_view(buffer_).substr(0, first_line_end_));
}

void ReplyReader::note_garbage(std::string_view line) {
    constexpr std::size_t longest_hidden_reply = 1 << 20;
    const std::size_t spaced = line.rfind("= ");
    if (const std::size_t mark =
            line.ends_with('=') || spaced == line.npos ? line.rfind('=') : spaced;
        mark != line.npos) {
        after_mark_ = line.substr(mark + 1);
    } else if (after_mark_ && after_mark_->size() < longest_hidden_reply) {
        after_mark_->append("\n").append(line);
    }
}

std::optional<Reply> ReplyReader::take_hidden_reply() {
    return std::exchange(hidden_, std::nullopt);
}

std::optional<Reply> ReplyReader::next_garbage() {
    return is_at_reply() == false ? next() : std::nullopt;
}

std::optional<Reply> ReplyReader::next() {
    const std::optional<bool> at_reply = is_at_reply();
    if (!at_reply) {
        return std::nullopt;
    }
    const bool framed = *at_reply;
    const char mark = buffer_.front();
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
        after_mark_.reset();
    } else {
        note_garbage(text);
    }
    reply.text = to_valid_utf8(trim(text));
    buffer_.erase(0, end + terminator.size());
    searched_ = first_line_end_ = 0;
    return reply;
}

} // namespace hexarena::gtp
