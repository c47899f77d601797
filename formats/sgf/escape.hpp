#pragma once

#include <string>
#include <string_view>

namespace hexarena {

/// Escapes text for use between the brackets of a value. With `composed`, for one part of a
/// composed value, colons are escaped too.
std::string escape_sgf(std::string_view text, bool composed = false);

/// Appends an escaped value, adding escapes so that no part of it looks like the start of a game.
void append_sgf_raw(std::string& text, std::string_view raw);

/// Decodes an escaped value as SGF's type Text: escapes are undone, each line break becomes LF, and
/// other white space becomes a space.
std::string sgf_text(std::string_view raw);

/// Decodes an escaped value as SimpleText: like Text, but line breaks become spaces.
std::string sgf_simple_text(std::string_view raw);
void append_sgf_simple_text(std::string& text, std::string_view raw);

} // namespace hexarena
