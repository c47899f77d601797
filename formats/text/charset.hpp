#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace hexarena {

/// Converts text in one charset to UTF-8, through iconv.
class Decoder {
public:
    /// Gives nothing for a name that iconv does not know. Names that stand for a family, such as
    /// Shift_JIS and GB2312, mean its widest member, as they do in files.
    static std::optional<Decoder> open(std::string_view charset);

    /// Appends the text of `bytes` to `text`, with U+FFFD for each byte that means nothing, and
    /// returns how many bytes it used. Unless `last`, a character cut short is left for later.
    std::size_t decode(std::string_view bytes, bool last, std::string& text);

    /// A whole text at once.
    std::string decode(std::string_view bytes);

    /// How many of `bytes` decode to the first `text_length` bytes of their text.
    std::size_t source_length(std::string_view bytes, std::size_t text_length);

private:
    explicit Decoder(void* converter);
    void reset();
    std::size_t convert(std::string_view bytes, bool last, std::size_t room, std::string& text);

    std::unique_ptr<void, int (*)(void*)> converter_;
};

/// Throws `UsageError` unless `charset` is empty or known.
void require_known_charset(std::string_view charset);

/// What the first bytes of a file say about its charset.
struct CharsetSignature {
    std::string_view charset; ///< Empty when they say nothing.
    std::size_t length = 0;   ///< Of the byte-order mark. UTF-16 is also recognised without one.
};

CharsetSignature charset_signature(std::string_view first_bytes);

/// Bytes of no declared charset as UTF-8: themselves if valid, else read as Latin-1 with the
/// additions of Windows-1252.
std::string decode_undeclared(std::string_view bytes);

} // namespace hexarena
