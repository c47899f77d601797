#include "lib/engines/side_swap_view.hpp"

namespace hexarena {

SideSwapView::SideSwapView(const Game& game)
    : form(game.was_swapped() ? SwapForm::sides : SwapForm::pieces),
      board(game.was_swapped() ? game.board().swapped() : game.board()), moves(game.moves()),
      to_move(translated(game.colour_to_move(), form)) {
    for (std::size_t number = 2; number < moves.size(); ++number) {
        moves[number] = in_game(moves[number]); // A reflection is its own inverse.
    }
}

std::vector<Cell> SideSwapView::stones() const {
    std::vector<Cell> cells;
    for (const Move move : moves) {
        if (move.is_stone()) {
            cells.push_back(move.cell);
        }
    }
    return cells;
}

} // namespace hexarena
