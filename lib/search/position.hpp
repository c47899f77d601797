#pragma once

#include <vector>

#include "lib/base/core/random.hpp"
#include "lib/game/rules/board.hpp"
#include "lib/game/rules/game.hpp"
#include "lib/game/rules/side.hpp"

namespace hexarena {

/// The position from which a search starts. A swap is no longer possible in it.
struct Position {
    Board board;
    Colour to_move = Colour::black;
    Variant variant;
};

/// Returns whether the variant has the winning condition of ordinary Hex, which the solver
/// requires.
inline bool has_ordinary_goal(const Variant& variant) {
    return !variant.free_sides && !variant.stones;
}

/// Returns whether the opening rules no longer matter: neither a swap nor the first stone of Beck's
/// Hex is still to come.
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

/// The board must have one.
Cell random_empty_cell(const Board& board, Random& random);

/// Returns the cells on which one more stone would connect the sides of `colour`.
std::vector<Cell> connecting_cells(const Board& board, Colour colour);

/// Returns the moves that win at once or, if there are none, the cells on which the opponent would
/// win at once. The list is usually empty.
std::vector<Cell> urgent_cells(const Position& position);

} // namespace hexarena
