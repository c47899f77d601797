#include "formats/text/stream.hpp"

#include <algorithm>
#include <cstring>

#include <fmt/format.h>

#include "formats/text/byte_search.hpp"
#include "formats/text/unicode.hpp"
#include "lib/base/core/error.hpp"

namespace hexarena {
namespace {

constexpr std::string_view utf8_mark = "\uFEFF";

ByteStream::Read decoding_reader(ByteStream& bytes, Decoder& decoder) {
    return [&bytes, &decoder, text = std::string()](std::span<char> space) mutable {
        constexpr std::size_t block_size = std::size_t{1} << 14;
        while (text.empty() && !bytes.peek(1).empty()) {
            const std::string_view rest = bytes.peek(block_size + 1);
            bytes.skip(decoder.decode(rest.substr(0, block_size), rest.size() <= block_size, text));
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
    require_known_charset(encoding);
    const CharsetSignature signature = charset_signature(bytes.peek(4));
    charset_ = encoding.empty() ? signature.charset : encoding;
    decoder_ = Decoder::open(charset_);
    if (!decoder_) {
        return;
    }
    if (signature.charset == "UTF-8") {
        bytes.skip(signature.length);
    }
    bytes_ = &decoded_.emplace(decoding_reader(bytes, *decoder_));
    if (peek(utf8_mark.size()).starts_with(utf8_mark)) {
        bytes_->skip(utf8_mark.size());
    }
}

std::string_view TextStream::peek_text(std::size_t length) {
    if (charset_.empty() && !is_ascii(peek(length).substr(0, length))) {
        settle_charset();
    }
    std::string_view text = peek(length).substr(0, length);
    if (decoder_) {
        if (!is_decoded()) {
            text = text_ = decoder_->decode(text);
        }
        if (decoder_->has_replaced()) {
            doubt_bytes(text);
        }
    } else if (!is_valid_utf8(text)) {
        text = text_ = to_valid_utf8(text);
        doubt_bytes(text);
    }
    return text;
}

void TextStream::settle_charset() {
    const std::string_view ahead = peek(charset_sample + 1);
    if (is_valid_utf8(ahead.substr(0, start_of_character(ahead, charset_sample)))) {
        charset_ = "UTF-8";
        return;
    }
    charset_ = legacy_charset_.empty() ? usual_legacy_charset : legacy_charset_;
    decoder_ = Decoder::open(charset_);
    if (legacy_charset_.empty()) {
        const std::string valid = to_valid_utf8(ahead.substr(0, charset_sample));
        doubt_ = {advanced(position_, valid.substr(0, valid.find("\uFFFD"))),
                  std::string(undeclared_charset_message)};
    }
}

void TextStream::doubt_bytes(std::string_view text) {
    if (const std::size_t at = text.find("\uFFFD"); !doubt_ && at != text.npos) {
        doubt_ = {advanced(position_, text.substr(0, at)),
                  fmt::format("bytes that are not {} were replaced; --encoding names the charset",
                              charset_)};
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
    const std::size_t break_length = line_break_length(rest.substr(length));
    TextLine line{peek_text(start_of_character(rest, std::min(length, longest_line))),
                  position_.line, length > longest_line};
    if (line.too_long) {
        line.text = line_ = line.text;
        skip_rest_of_line();
    } else {
        bytes_->skip(length + break_length);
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
