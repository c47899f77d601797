#pragma once

// What one game shows of the sides that a player tries to join.

#include <optional>

#include "lib/game/rules/game.hpp"

namespace hexarena {

/// Evidence that a seat has played for its opponent's sides of the board: its stones joined those,
/// and it did not win soon after. Returns the chance, from 0.001 to 0.5, that as many random stones
/// would have done that; or nothing if the game gives no such evidence.
std::optional<double> chance_of_wrong_sides(const Game& game, Seat seat);

/// Whether a seat won with so few stones that random ones would hardly have done so.
bool shows_own_sides(const Game& game, Seat seat);

} // namespace hexarena
