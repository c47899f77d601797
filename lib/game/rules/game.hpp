#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "lib/game/rules/board.hpp"
#include "lib/game/rules/move.hpp"
#include "lib/game/rules/rules.hpp"

namespace hexarena {

// The only code that decides whether a move is legal. Games, records, GTP and typed moves use it.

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

/// Whether the second seat swapped; nothing if it never had that choice to make. The first
/// `opening_length` moves were dictated.
std::optional<bool> swap_decision(const Rules& rules, std::span<const Move> moves,
                                  int opening_length);

/// Who chooses the move with this number, counted from 0: the owner of its colour, except that the
/// second seat chooses the first stone of Beck's Hex.
constexpr Seat chooser_of(const Rules& rules, std::size_t number) {
    return number % 2 == 1 || (number == 0 && rules.variant.beck) ? Seat::second : Seat::first;
}

/// A game from the empty board with alternating turns, in piece-swap form. It takes only legal
/// moves, and knows the winner. Passing is legal here; whether a player may pass is the referee's
/// policy.
class Game {
public:
    explicit Game(const Rules& rules);

    /// Replays `moves`. Throws `Error` naming the first illegal one.
    Game(const Rules& rules, std::span<const Move> moves);

    const Rules& rules() const { return rules_; }
    /// The position. After a swap, its columns and rows are exchanged.
    const Board& board() const { return board_; }
    const std::vector<Move>& moves() const { return moves_; }

    Colour colour_to_move() const { return moves_.size() % 2 == 0 ? Colour::black : Colour::white; }

    Seat seat_to_move() const { return chooser_of(rules_, moves_.size()); }

    bool can_swap() const { return !check(Move::swap()); }
    bool was_swapped() const { return moves_.size() > 1 && moves_[1].is_swap(); }

    /// Why the move is illegal, or nothing if it is legal.
    std::optional<Violation> check(Move move) const;

    /// Plays the move. Throws `Error`, and changes nothing, if it is illegal.
    void play(Move move);

    std::optional<Seat> winner() const;

    /// Whether the colour to move has no stone left, which ends a game undecided.
    bool is_out_of_stones() const;

    bool is_over() const { return board_.winner() || is_out_of_stones(); }

private:
    GameState state() const;

    Rules rules_;
    Board board_;
    std::vector<Move> moves_;
};

} // namespace hexarena
