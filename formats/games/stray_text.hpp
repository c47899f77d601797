#pragma once

// A file has one format, and its reader passes over the text between games. A game of another
// format must not vanish there.

#include <string_view>

#include "formats/games/parsed_game.hpp"

namespace hexarena {

/// The offset of the first line of `text` that looks like a game in any format, or `npos`.
std::size_t find_stray_game(std::string_view text);

/// Warns of each such line in `text`, which begins at `start` and need not be UTF-8.
void report_stray_games(std::string_view text, TextPosition start, const ReadOptions& options);

} // namespace hexarena
