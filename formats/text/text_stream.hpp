#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "formats/text/byte_stream.hpp"
#include "formats/text/position.hpp"

namespace hexarena {

/// One line of a `TextStream`.
struct TextLine {
    std::string_view text; ///< UTF-8, without the line break; valid until the stream is next used.
    std::int64_t number = 0;
    bool too_long = false; ///< It was longer than `TextStream::longest_line`; `text` is its start.
};

/// Reads a text in any charset and with any line ends, and tracks the position in it.
/// With an explicit `encoding` or a byte-order mark, the stream is decoded to UTF-8. Otherwise
/// `peek` gives the bytes as they are, for formats that declare their own charset.
class TextStream {
public:
    static constexpr std::size_t longest_line = std::size_t{1} << 20;

    /// `bytes` must outlive the stream. Throws `UsageError` for an unknown `encoding`.
    explicit TextStream(ByteStream& bytes, std::string_view encoding = "");
    TextStream(const TextStream&) = delete;
    TextStream& operator=(const TextStream&) = delete;

    /// Whether an explicit encoding or a byte-order mark has determined the charset.
    bool is_decoded() const { return decoded_.has_value(); }

    /// As in `ByteStream`.
    std::string_view peek(std::size_t count) { return bytes_->peek(count); }
    bool is_drained() const { return bytes_->is_drained(); }

    /// Consumes bytes that `peek` has returned.
    void skip(std::size_t count);

    /// The position of the next byte.
    TextPosition position() const { return position_; }

    /// Consumes and returns the rest of the current line, or nothing at the end. A line that is not
    /// valid UTF-8 is read as Latin-1.
    std::optional<TextLine> next_line();

private:
    std::optional<TextLine> next_line_slowly();
    void skip_rest_of_line();

    std::optional<ByteStream> decoded_;
    ByteStream* bytes_;
    TextPosition position_;
    std::string line_;
};

} // namespace hexarena
