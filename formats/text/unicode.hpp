#pragma once

#include <string>
#include <string_view>

namespace hexarena {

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

} // namespace hexarena
