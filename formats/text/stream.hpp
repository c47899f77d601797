#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "formats/text/charset.hpp"
#include "formats/text/position.hpp"

namespace hexarena {

/// A buffered stream of bytes from any source, with lookahead. Its memory is proportional to the
/// longest `peek`.
class ByteStream {
public:
    /// Fills some of the space and returns the number of bytes, which is 0 only at the end. May
    /// throw `Error`.
    using Read = std::function<std::size_t(std::span<char>)>;

    explicit ByteStream(Read read) : read_(std::move(read)) {}

    /// Creates a stream over a copy of `bytes`.
    explicit ByteStream(std::string_view bytes) : buffer_(bytes), end_(bytes.size()) {}

    /// Returns at least the next `count` bytes without consuming them, or fewer if the stream ends
    /// first. The view is valid until the next `peek`.
    std::string_view peek(std::size_t count) {
        if (end_ - begin_ < count && read_) {
            fill(count);
        }
        return {buffer_.data() + begin_, end_ - begin_};
    }

    /// Consumes bytes that `peek` has returned.
    void skip(std::size_t count) { begin_ += count; }

    /// How many bytes have been consumed.
    std::uint64_t offset() const { return discarded_ + begin_; }

    /// Whether the last `peek` returned all that is left.
    bool is_drained() const { return !read_; }

    /// Why the stream ended early, or empty. An `Error` from `Read` ends the stream instead of
    /// propagating, so that what came before it is still read.
    const std::string& failure() const { return failure_; }

private:
    void fill(std::size_t count);

    Read read_; ///< Empty after the end.
    std::string buffer_;
    std::size_t begin_ = 0;
    std::size_t end_ = 0;
    std::string failure_;
    std::uint64_t discarded_ = 0; ///< The bytes before `buffer_`.
};

/// One line of a `TextStream`.
struct TextLine {
    std::string_view text; ///< UTF-8, without the line break; valid until the stream is next used.
    std::int64_t number = 0;
    bool too_long = false; ///< It was longer than `TextStream::longest_line`; `text` is its start.
};

/// The first place at which a text may have been decoded wrongly.
struct CharsetDoubt {
    TextPosition position;
    std::string message;
};

/// Reads a text in any charset and with any line ends, and tracks the position in it.
///
/// With an explicit `encoding` or a byte-order mark, the stream is decoded to UTF-8. Otherwise
/// `peek` gives the bytes as they are, for formats that declare their own charset. `peek_text` and
/// `next_line` then settle the charset once, where the text first leaves ASCII. It is UTF-8 if the
/// next `charset_sample` bytes are, and otherwise the legacy charset.
class TextStream {
public:
    static constexpr std::size_t longest_line = std::size_t{1} << 20;
    static constexpr std::size_t charset_sample = std::size_t{1} << 20;

    /// `bytes` must outlive the stream. Throws `UsageError` for an unknown `encoding`.
    explicit TextStream(ByteStream& bytes, std::string_view encoding = "");
    TextStream(const TextStream&) = delete;
    TextStream& operator=(const TextStream&) = delete;

    /// Whether an explicit encoding or a byte-order mark has determined the charset.
    bool is_decoded() const { return decoded_.has_value(); }

    /// Names the legacy charset of a format that defines one. Reading it then raises no doubt.
    void set_legacy_charset(std::string_view charset) { legacy_charset_ = charset; }

    /// Set once `peek_text` has had to assume a charset, or has met bytes that do not fit it.
    const std::optional<CharsetDoubt>& charset_doubt() const { return doubt_; }

    /// The next `length` bytes as UTF-8, without consuming them. It counts as a `peek`.
    std::string_view peek_text(std::size_t length);

    /// As in `ByteStream`.
    std::string_view peek(std::size_t count) { return bytes_->peek(count); }
    bool is_drained() const { return bytes_->is_drained(); }
    std::uint64_t offset() const { return bytes_->offset(); }

    /// Consumes bytes that `peek` has returned.
    void skip(std::size_t count);

    /// The same, but faster, for bytes that the caller knows to be `lines` whole lines.
    void skip_lines(std::size_t count, std::int64_t lines) {
        bytes_->skip(count);
        position_ = lines > 0 ? TextPosition{position_.line + lines, 1} : position_;
    }

    /// The position of the next byte.
    TextPosition position() const { return position_; }

    /// Consumes and returns the rest of the current line, or nothing at the end.
    std::optional<TextLine> next_line();

private:
    std::optional<TextLine> next_line_slowly();
    void skip_rest_of_line();
    void settle_charset();
    void doubt_bytes(std::string_view text);

    std::string charset_; ///< Empty until it is settled.
    std::string legacy_charset_;
    std::optional<Decoder> decoder_; ///< Of the whole stream, or else of each piece of text.
    std::optional<ByteStream> decoded_;
    ByteStream* bytes_;
    TextPosition position_;
    std::string text_; ///< What `peek_text` last had to convert.
    std::string line_;
    std::optional<CharsetDoubt> doubt_;
};

} // namespace hexarena
