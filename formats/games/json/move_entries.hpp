#pragma once

// The entries of a JSON game's "moves": words, the numbers of cells, or either with its colour, as
// in `["B", "e1"]`.

#include <cstddef>

#include "formats/games/json/spellings.hpp"
#include "formats/games/parsed_game.hpp"
#include "lib/game/record/replay.hpp"

namespace hexarena {

struct MoveEntries {
    const GameJson& list;
    std::size_t offset = 0; ///< Of the key in the game's text.
    bool are_words = false; ///< The text has one string, with spaces between the entries.
};

/// What the entries show about the meaning of a colour.
struct MoveStyle {
    bool has_colours = false;
    SwapForm swap = SwapForm::pieces;
};

/// Plays the entries, and reports each that is no move.
MoveStyle play_move_entries(const MoveEntries& entries, const ReadOptions& options,
                            const ParsedGame& game, Replay& replay);

} // namespace hexarena
