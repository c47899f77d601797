#pragma once

#include <string>
#include <string_view>

#include "formats/games/game_format.hpp"
#include "formats/games/parsed_game.hpp"
#include "formats/text/stream.hpp"

namespace hexarena {

/// Whether a line is meant as a list of moves, though it may hold a mistake.
bool is_move_line(std::string_view line);

/// Reads board URLs and lists of moves as people type them, such as `1. C2, 2. swap`, by the
/// grammar in docs/move-lists.md. Whatever looks like a move, a size or a result and is not used
/// goes to `options.report`.
void read_game_lines(TextStream& stream, const ReadOptions& options,
                     const ParsedGameVisitor& visit);

/// The moves on one line, after the board size unless that is 11x11. Throws `Error` for a set-up
/// position. A swap is `swap`, or `swap-pieces` where a reader would infer a swap of sides.
std::string to_move_list(const GameRecord& record);

/// Whether the game was read from a list of moves or a board URL.
bool is_from_line(const ParsedGame& game);

extern const GameFormat move_list_format;

} // namespace hexarena
