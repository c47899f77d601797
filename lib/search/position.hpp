#pragma once

#include <vector>

#include "lib/hex/game.hpp"

namespace hexarena {

/// What a search starts from. No swap is possible any more.
struct Position {
    Board board;
    Colour to_move = Colour::black;
    Variant variant;
};

/// Whether the game is won as ordinary Hex is, so that the solver's theory holds.
inline bool has_ordinary_goal(const Variant& variant) {
    return !variant.free_sides && !variant.stones;
}

/// Whether each seat now simply plays its colour: no swap or Beck's first stone lies ahead.
inline bool is_past_opening_rules(const Game& game) {
    if (game.moves().empty()) {
        return !game.rules().swap && !game.rules().variant.beck;
    }
    return !game.can_swap();
}

inline int empty_cell_count(const Board& board) {
    return board.size().cell_count() - board.stone_count(Colour::black) -
           board.stone_count(Colour::white);
}

/// The cells on which one more stone would connect `colour`.
std::vector<Cell> connecting_cells(const Board& board, Colour colour);

/// The moves that need no search: those that connect, or else those that stop the opponent from
/// connecting next turn. Usually none.
std::vector<Cell> urgent_cells(const Position& position);

} // namespace hexarena
