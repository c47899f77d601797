#pragma once

// The C++ end of hexarena_host/position.py, for the protocol `python` and for the Python package.

#include <string_view>

#include "lib/game/play/player.hpp"

namespace hexarena {

/// A safe time for this move. Without a clock it is most of the turn's limit, or `without_clock` if
/// that is less.
Seconds safe_time(const Turn& turn, Seconds without_clock);

/// What a function is told to spend if it has no clock.
inline constexpr Seconds function_time_without_clock{1};

/// Reads "ROW,COLUMN", "swap", "pass" or "resign", which " @WIN_RATE" may follow. It leaves the
/// time at zero. Throws `PlayerFault` for any other text, and for a cell that is off the board.
Choice read_function_answer(std::string_view answer, BoardSize size);

} // namespace hexarena
