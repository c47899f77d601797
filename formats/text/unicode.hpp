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

/// The text as one line that is safe to show on a terminal. Control characters, line breaks,
/// overrides of the writing direction and invalid bytes are written as escapes such as `\x1b`.
std::string printable(std::string_view bytes);

/// As `printable`, but line breaks and tabs are kept.
std::string printable_lines(std::string_view bytes);

/// The number of terminal columns that printable text fills; East Asian characters take two.
int display_width(std::string_view text);

/// The text in Unicode's NFC, in which a combining accent equals the precomposed letter.
/// Text that is not valid UTF-8 is returned as it is.
std::string composed(std::string_view text);

/// A name without the differences that cannot be seen: it is `composed`, every kind of space is a
/// plain one, none stands at either end, and characters without width or meaning are gone.
std::string normal_name(std::string_view name);

/// A key that is equal for names that differ only in case, width, composition or runs of blanks.
std::string folded(std::string_view text);

/// The text without accents and other combining marks.
std::string without_accents(std::string_view text);

/// Escapes text for HTML or XML, between tags or in a quoted attribute. Invalid bytes and
/// characters that XML forbids become U+FFFD.
std::string escape_markup(std::string_view text);

} // namespace hexarena
