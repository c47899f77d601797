#pragma once

#include "formats/games/game_format.hpp"
#include "formats/games/parsed_game.hpp"
#include "formats/text/text_stream.hpp"

namespace hexarena {

/// Reads Hex SGF and Little Golem's HSGF, in any mixture, and replays every branch of each game.
void read_sgf_games(TextStream& stream, const ReadOptions& options, const ParsedGameVisitor& visit);

/// Whether the game was read from SGF or HSGF.
inline bool has_sgf_tree(const ParsedGame& game) {
    return game.tree != nullptr;
}

extern const GameFormat sgf_format;

} // namespace hexarena
