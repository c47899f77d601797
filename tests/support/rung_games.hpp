#pragma once

// The games by which the reference scale is measured.

#include <vector>

#include "lib/search/rungs/rungs.hpp"

namespace hexarena::test {

/// Plays the numbered opening pair between a rung and the one below, under the scale's rules.
/// Returns how many of the two games the higher rung wins.
inline int play_rung_pair(int side, int rung, int pair) {
    const std::vector<Cell> openings = scale_openings(side);
    Random random(derive_seed(derive_seed(side, rung), pair));
    int wins = 0;
    for (const Seat seat : both_seats) {
        Game game(Rules{.size = {side, side}, .swap = false});
        game.play(Move::stone(openings[pair % openings.size()]));
        while (!game.is_over()) {
            game.play(rung_move(game.seat_to_move() == seat ? rung : rung - 1, game, random));
        }
        wins += game.winner() == seat ? 1 : 0;
    }
    return wins;
}

} // namespace hexarena::test
