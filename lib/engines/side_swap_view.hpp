#pragma once

#include <vector>

#include "lib/game/rules/game.hpp"

namespace hexarena {

/// A game as a protocol with a side swap shows it: the first stone stays where it is, and the
/// players exchange colours. For a protocol without a swap it is also the ordinary game, with the
/// seats exchanged, that has the same position.
struct SideSwapView {
    explicit SideSwapView(const Game& game);

    SwapForm form; ///< Translates cells and colours between this view and the game.
    Board board;
    std::vector<Move> moves;
    Colour to_move;

    /// The moves without the swap. They alternate, with Black's first.
    std::vector<Cell> stones() const;

    /// The colour that the player to move had before any swap.
    Colour first_colour() const { return translated(to_move, form); }

    /// A move of this view as a move of the game.
    Move in_game(Move move) const {
        return move.is_stone() ? Move::stone(translated(move.cell, form)) : move;
    }
};

} // namespace hexarena
