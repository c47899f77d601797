#pragma once

#include <string_view>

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

/// Whether the game was read from a list of moves or a board URL.
bool is_from_line(const ParsedGame& game);

} // namespace hexarena
