#pragma once

// Abstract Play writes a game in two ways: as the state of its engine, which has a "stack" of
// positions, and as a record, which has a "header" and rounds of "moves". Neither has a move for
// the swap. The site exchanges the players instead, so its player 1 is whoever owns the first
// stone.

#include "formats/games/json/spellings.hpp"
#include "formats/games/parsed_game.hpp"

namespace hexarena {

bool is_from_abstract_play(const GameJson& object);

/// Fills the record and the findings of `game`, whose text is that of `object`.
void read_abstract_play(const GameJson& object, ParsedGame& game);

} // namespace hexarena
