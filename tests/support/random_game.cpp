#include "tests/support/random_game.hpp"

namespace hexarena::test {

Game random_game(const Rules& rules, Random& random) {
    Game game(rules);
    game.play(Move::stone(rules.size.cell_at(random.below(rules.size.cell_count()))));
    if (game.can_swap() && random.below(2) == 0) {
        game.play(Move::swap());
    }
    std::vector<Cell> cells = game.board().empty_cells();
    random.shuffle(cells);
    for (; !game.is_over(); cells.pop_back()) {
        game.play(Move::stone(cells.back()));
    }
    return game;
}

BoardSize random_size(int longest_side, Random& random) {
    return {1 + static_cast<int>(random.below(longest_side)),
            1 + static_cast<int>(random.below(longest_side))};
}

} // namespace hexarena::test
