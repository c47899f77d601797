#pragma once

#include <span>

#include "lib/game/record/game_record.hpp"

namespace hexarena {

/// Whether the board of the game at some time holds just the stones that `moves` put on it, by any
/// order of moves, or their rotation by 180 degrees. Whose turn it is does not matter.
bool reaches_position(const GameRecord& record, std::span<const Move> moves);

} // namespace hexarena
