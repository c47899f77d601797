#pragma once

// Decides what a numbered line of moves has to do with the game above it.

#include <cstdint>
#include <optional>
#include <string_view>

#include "formats/games/move_lists/listed_game.hpp"

namespace hexarena {

/// What surrounds the last game, besides its own lines.
struct GameContext {
    int game_number = 0;           ///< The number before its first move, which may count games.
    bool follows_text = false;     ///< Text stands between the last moves and the present line.
    bool has_closing_note = false; ///< A note below it says that somebody wins.
    std::optional<int> variation_number; ///< The last number of a variation below it.
};

/// Whether a note in lower case says who won, as "ada wins this game" does, and "this wins a tempo"
/// does not.
bool is_closing_note(std::string_view note);

enum class NumberedRole : std::uint8_t { continuation, variation, new_game, note };

/// `next` is the next line that is not empty, and `game` the last game. Either may be null. A line
/// whose number does not fit may be a continuation too, and the game then gets a finding.
NumberedRole role_of_numbered_line(const ListLine& line, const ListLine* next,
                                   const ListedGame* game, const GameContext& context);

} // namespace hexarena
