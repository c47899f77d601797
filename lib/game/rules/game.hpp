#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "lib/game/rules/board.hpp"
#include "lib/game/rules/legality.hpp"
#include "lib/game/rules/move.hpp"
#include "lib/game/rules/rules.hpp"

namespace hexarena {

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
