#pragma once

#include <string>
#include <string_view>

namespace hexarena {

/// Text as a raw value. In a part of a `composed` value, colons are escaped too.
std::string escape_sgf(std::string_view text, bool composed = false);

/// Appends a raw value in such a form that no part of it can be taken for the start of a game.
void append_sgf_raw(std::string& text, std::string_view raw);

/// A raw value as Text: escapes undone, each line break as LF, other white space as a space.
std::string sgf_text(std::string_view raw);

/// A raw value as SimpleText: as Text, with line breaks as spaces.
std::string sgf_simple_text(std::string_view raw);

} // namespace hexarena
