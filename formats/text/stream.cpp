#include "formats/text/stream.hpp"

#include <algorithm>
#include <cstring>
#include <memory>

#include "formats/text/byte_search.hpp"
#include "formats/text/charset.hpp"
#include "formats/text/unicode.hpp"
#include "lib/base/core/error.hpp"

namespace hexarena {
namespace {

constexpr std::string_view utf8_mark = "\uFEFF";

ByteStream::Read decoding_reader(ByteStream& bytes, std::string_view charset) {
    require_known_charset(charset);
    return [&bytes, decoder = std::make_shared<Decoder>(*Decoder::open(charset)),
            text = std::string()](std::span<char> space) mutable {
        constexpr std::size_t block_size = std::size_t{1} << 14;
        while (text.empty() && !bytes.peek(block_size).empty()) {
            const std::string_view block = bytes.peek(block_size).substr(0, block_size);
            bytes.skip(decoder->decode(block, block.size() < block_size, text));
        }
        const std::size_t count = text.copy(space.data(), space.size());
        text.erase(0, count);
        return count;
    };
}

} // namespace

void ByteStream::fill(std::size_t count) {
    constexpr std::size_t block_size = std::size_t{1} << 16;
    std::memmove(buffer_.data(), buffer_.data() + begin_, end_ - begin_);
    end_ -= begin_;
    discarded_ += std::exchange(begin_, 0);
    buffer_.resize(std::max(buffer_.size(), count + block_size));
    while (end_ < count && read_) {
        std::size_t added = 0;
        try {
            added = read_(std::span(buffer_).subspan(end_));
        } catch (const Error& error) {
            failure_ = error.what();
        }
        end_ += added;
        if (added == 0) {
            read_ = nullptr;
        }
    }
}

TextStream::TextStream(ByteStream& bytes, std::string_view encoding) : bytes_(&bytes) {
    const CharsetSignature signature = charset_signature(bytes.peek(32));
    const std::string_view charset = encoding.empty() ? signature.charset : encoding;
    if (charset.empty()) {
        return;
    }
    if (signature.charset == "UTF-8") {
        bytes.skip(signature.length);
    }
    bytes_ = &decoded_.emplace(decoding_reader(bytes, charset));
    if (peek(utf8_mark.size()).starts_with(utf8_mark)) {
        bytes_->skip(utf8_mark.size());
    }
}

void TextStream::skip(std::size_t count) {
    position_ = advanced(position_, bytes_->peek(0).substr(0, count));
    bytes_->skip(count);
}

std::optional<TextLine> TextStream::next_line() {
    const std::string_view rest = peek(1).substr(0, longest_line);
    const std::size_t length = plain_length(rest);
    const std::size_t break_length = line_break_length(rest.substr(length));
    // Two bytes after the line are needed to tell CRLF from CR.
    if (break_length == 0 || length + 2 > rest.size()) {
        return next_line_slowly();
    }
    bytes_->skip(length + break_length);
    position_ = {position_.line + 1, 1};
    return TextLine{rest.substr(0, length), position_.line - 1};
}

/// Handles the lines that are not plain ASCII or that reach the end of the buffer.
std::optional<TextLine> TextStream::next_line_slowly() {
    std::string_view rest = peek(1);
    std::size_t length = line_length(rest);
    while (length + 2 > rest.size() && length <= longest_line && !is_drained()) {
        rest = peek(2 * rest.size());
        length = line_length(rest);
    }
    if (rest.empty()) {
        return std::nullopt;
    }
    TextLine line{rest.substr(0, std::min(length, longest_line)), position_.line,
                  length > longest_line};
    if (line.too_long || !is_valid_utf8(line.text)) {
        line.text = line_ = decode_undeclared(line.text);
    }
    if (line.too_long) {
        skip_rest_of_line();
    } else {
        bytes_->skip(length + line_break_length(rest.substr(length)));
    }
    position_ = {line.number + 1, 1};
    // Concatenated files have byte-order marks in the middle of the text.
    if (line.text.starts_with(utf8_mark)) {
        line.text.remove_prefix(utf8_mark.size());
    }
    return line;
}

void TextStream::skip_rest_of_line() {
    for (std::string_view rest = peek(1); line_length(rest) > 0; rest = peek(1)) {
        bytes_->skip(line_length(rest));
    }
    bytes_->skip(line_break_length(peek(2)));
}

} // namespace hexarena
