#pragma once

#include <string>
#include <string_view>

namespace hexarena {

/// Whether a byte of UTF-8 is not the first of its character.
constexpr bool is_continuation_byte(char byte) {
    return (static_cast<unsigned char>(byte) & 0xc0) == 0x80;
}

/// The offset at which the character that holds `offset` begins; at most the size of the text.
std::size_t start_of_character(std::string_view text, std::size_t offset);

bool is_ascii(std::string_view bytes);
bool is_valid_utf8(std::string_view bytes);

/// The text with U+FFFD in place of each byte that is not part of valid UTF-8.
std::string to_valid_utf8(std::string_view bytes);

/// One line that is safe to show on a terminal: control characters, line breaks, overrides of the
/// writing direction and stray bytes are spelt out, as in `\x1b`.
std::string printable(std::string_view bytes);

/// As `printable`, but line breaks and tabs are kept.
std::string printable_lines(std::string_view bytes);

/// The number of terminal columns that printable text fills; East Asian characters take two.
int display_width(std::string_view text);

/// Unicode's NFC, in which an accent typed with its letter and one typed after it are the same.
/// Text that is not valid UTF-8 is returned as it is.
std::string composed(std::string_view text);

/// A key that is equal for texts that differ only in case, width or composition.
std::string folded(std::string_view text);

} // namespace hexarena
