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

    /// Whether it has ever met an invalid byte.
    bool has_replaced() const { return has_replaced_; }

private:
    explicit Decoder(void* converter);
    void reset();
    std::size_t convert(std::string_view bytes, bool last, std::size_t room, std::string& text);

    std::unique_ptr<void, int (*)(void*)> converter_;
    bool has_replaced_ = false;
};

/// Throws `UsageError` unless `charset` is empty or known.
void require_known_charset(std::string_view charset);

/// The charset of text that declares none and is not UTF-8. It extends Latin-1.
inline constexpr std::string_view usual_legacy_charset = "Windows-1252";

/// What to tell the user about text that was read as `usual_legacy_charset`.
inline constexpr std::string_view undeclared_charset_message =
    "the text is not UTF-8 and declares no charset, so it was read as Windows-1252, which may "
    "garble names; --encoding names its charset";

/// A byte-order mark.
struct CharsetSignature {
    std::string_view charset; ///< Empty if there is no mark.
    std::size_t length = 0;
};

CharsetSignature charset_signature(std::string_view first_bytes);

} // namespace hexarena
