#pragma once

// Moves as the numbers of cells, which is how OpenSpiel and most training code write them. A cell
// is row x columns + column, from 0, and the number after the last cell is a piece swap.

#include <string_view>

#include "lib/game/record/replay.hpp"

namespace hexarena {

/// What makes such moves readable, for messages.
inline constexpr std::string_view numbered_cells_advice =
    "if a number is row x columns + column, from 0, pass --read-cells numbers and --board";

/// Plays the move with this number for `colour`, or reports that there is none.
void play_numbered_cell(double number, Colour colour, Token token, Replay& replay);

} // namespace hexarena
