#pragma once

// Readers of SGF guess at producers and at damage. So text that could mislead them is read back
// before it is handed to anyone.

#include <string_view>

#include "lib/record/game_record.hpp"

namespace hexarena {

/// Whether a player's name holds characters that some producers escape and others do not.
bool has_awkward_name(const GameRecord& record);

/// Throws `Error` unless `text` is read as one valid game with these players, moves and winner.
void require_same_game(std::string_view text, const GameRecord& record);

} // namespace hexarena
