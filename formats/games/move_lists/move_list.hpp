#pragma once

#include <string>
#include <string_view>

#include "formats/games/game_format.hpp"
#include "formats/games/parsed_game.hpp"
#include "formats/text/stream.hpp"

namespace hexarena {

/// Whether a line is meant as a list of moves, though it may hold a mistake.
bool is_move_line(std::string_view line);

/// Reads board URLs and lists of moves as people type them: `c2 swap f6`, `1. C2, 2. swap`.
///
/// A line is a game, unless it continues the numbering of the line before, or belongs to a column
/// of single moves whose second is a swap. A game may begin with its board, as `13x13`, and end
/// with `resign`. `#` begins a comment, and lines of other text are skipped.
void read_game_lines(TextStream& stream, const ReadOptions& options,
                     const ParsedGameVisitor& visit);

/// The moves on one line, after the board size unless that is 11x11. Throws `Error` for a set-up
/// position.
std::string to_move_list(const GameRecord& record);

/// Whether the game was read from a list of moves or a board URL.
bool is_from_line(const ParsedGame& game);

extern const GameFormat move_list_format;

} // namespace hexarena
