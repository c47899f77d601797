#pragma once

// Move lists and JSON games need not name their board. A game that ends in a connection shows it,
// since the winning chain reaches the last row or column.

#include <span>

#include "formats/games/parsed_game.hpp"

namespace hexarena {

using GamesReader = void (*)(TextStream&, const ReadOptions&, const ParsedGameVisitor&);

/// Calls `read`, with the square board on which the first `is_unsized` games of the text end in
/// connections as the default, or else the smallest that holds them if most exceed 11x11. One
/// warning says which board that is. Nothing is inferred if the options state a board.
void read_on_inferred_board(GamesReader read, TextStream& stream, const ReadOptions& options,
                            const ParsedGameVisitor& visit);

/// Whether these moves of a game on 11x11 could make a reader infer a smaller board.
bool suggests_smaller_board(std::span<const Move> moves);

} // namespace hexarena
