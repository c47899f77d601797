#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace hexarena {

/// Converts text in one charset to UTF-8, through iconv.
class Decoder {
public:
    /// Returns nothing for a name that iconv does not know. A name such as Shift_JIS or GB2312
    /// selects its largest superset, since files that declare it often use that.
    static std::optional<Decoder> open(std::string_view charset);

    /// Appends the text of `bytes` to `text`, with U+FFFD for each invalid byte, and returns how
    /// many bytes it used. Unless `last` is set, an incomplete final character is left unused.
    std::size_t decode(std::string_view bytes, bool last, std::string& text);

    /// Decodes a whole text at once.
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
    std::size_t length = 0;   ///< The length of the byte-order mark, if there is one.
};

/// Recognises byte-order marks, and also UTF-16 without one.
CharsetSignature charset_signature(std::string_view first_bytes);

/// Converts bytes without a declared charset to UTF-8. Valid UTF-8 is kept; anything else is read
/// as Latin-1 with the additions of Windows-1252.
std::string decode_undeclared(std::string_view bytes);

} // namespace hexarena
