#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "lib/game/rules/board.hpp"
#include "lib/game/rules/move.hpp"
#include "lib/game/rules/rules.hpp"

// The only code that decides whether a move is legal. Games, records, GTP and typed moves use it.

namespace hexarena {

/// Why a move cannot be played.
enum class Violation : std::uint8_t { game_over, off_board, occupied, swap_is_off, misplaced_swap };

/// The cause, worded to follow the name of the move, as in "c2 is already occupied".
std::string_view describe(Violation violation);

/// Why no stone can be placed on this cell, or nothing if one can.
std::optional<Violation> check_stone(const Board& board, Cell cell);

/// All that the rules need to know of a game to judge its next move. It refers to the caller's
/// rules and board, and is meant to be made for one call.
struct GameState {
    const Rules& rules;
    const Board& board;
    Colour mover = Colour::black;
    /// Whether the only move so far put a black stone on the empty board, which may be swapped.
    bool follows_first_stone = false;
};

/// Whether the mover has no stone left, which ends a game undecided.
bool is_out_of_stones(const GameState& state);

/// Why the move is illegal, or nothing if it is legal. Passing is legal until the game is over.
std::optional<Violation> check_move(const GameState& state, Move move);

/// As `check_move`, for records and GTP controllers, which may play on after the game is over.
std::optional<Violation> check_move_ignoring_end(const GameState& state, Move move);

} // namespace hexarena
