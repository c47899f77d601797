#include "lib/search/rungs.hpp"

#include <array>

#include "lib/search/first_moves.hpp"
#include "lib/search/rung_search.hpp"

namespace hexarena {
namespace {

struct RungEffort {
    unsigned random_moves; ///< In a hundred.
    int playouts;          ///< For each of the others.
};

// Spaced by about 200 Elo on 11x11.
constexpr std::array<RungEffort, top_rung + 1> rung_efforts{{{100, 0},
                                                             {95, 1},
                                                             {89, 1},
                                                             {82, 1},
                                                             {74, 1},
                                                             {64, 1},
                                                             {53, 1},
                                                             {40, 1},
                                                             {27, 1},
                                                             {15, 1},
                                                             {4, 1},
                                                             {0, 64},
                                                             {0, 250},
                                                             {0, 900},
                                                             {0, 3200},
                                                             {0, 12'000}}};

} // namespace

Cell rung_stone(int rung, const Position& position, Random& random) {
    const auto [random_moves, playouts] = rung_efforts.at(rung);
    return random.below(100) < random_moves ? random_empty_cell(position.board, random)
                                            : rung_search(position, playouts, random);
}

Move rung_move(int rung, const Game& game, Random& random) {
    const Position position{game.board(), game.colour_to_move(), game.rules().variant};
    if (game.moves().empty()) {
        if (const auto cell = ruled_first_stone(game.rules(), rung == 0, random)) {
            return Move::stone(*cell);
        }
    }
    if (game.can_swap() && is_worth_swapping(game.moves().front().cell, game.rules(), position)) {
        return Move::swap();
    }
    return Move::stone(rung_stone(rung, position, random));
}

std::vector<Cell> scale_openings(int side) {
    std::vector<Cell> cells;
    // Steps of four rows mix good and bad stones in every short stretch, on a board of odd side.
    for (const int x : {0, side - 1}) {
        for (int step = 0; step < side; ++step) {
            cells.push_back({x, 4 * step % side});
        }
    }
    return cells;
}

} // namespace hexarena
