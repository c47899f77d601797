#include "lib/search/rungs/rungs.hpp"

#include <array>

#include "lib/search/first_moves.hpp"

namespace hexarena {
namespace {

/// Of a hundred moves, how many each of the lowest rungs plays at random.
constexpr std::array<unsigned, 11> random_moves{100, 95, 89, 82, 74, 64, 53, 40, 27, 15, 4};

constexpr std::array<RungEffort, top_rung + 1 - random_moves.size()> higher_efforts{
    {{64}, {250}, {900}, {3200}, {3000, true}, {15'000, true}}};

} // namespace

Cell rung_stone(int rung, const Position& position, Random& random, const RungPause& pause) {
    const auto roll = random.below(100);
    if (rung >= std::ssize(random_moves)) {
        return rung_search(position, higher_efforts.at(rung - random_moves.size()), random, pause);
    }
    return roll < random_moves.at(rung) ? random_empty_cell(position.board, random)
                                        : rung_search(position, {1}, random, pause);
}

Move rung_move(int rung, const Game& game, Random& random, const RungPause& pause) {
    const Position position{game.board(), game.colour_to_move(), game.rules().variant};
    if (game.moves().empty()) {
        if (const auto cell = ruled_first_stone(game.rules(), rung == 0, random)) {
            return Move::stone(*cell);
        }
    }
    if (game.can_swap() && is_worth_swapping(game.moves().front().cell, game.rules(), position)) {
        return Move::swap();
    }
    return Move::stone(rung_stone(rung, position, random, pause));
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
