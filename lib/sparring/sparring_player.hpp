#pragma once

#include <cstdint>
#include <optional>

#include "lib/sparring/free_game.hpp"
#include "lib/sparring/level.hpp"

namespace hexarena {

/// The bundled engine's choice of moves, first stone and swap included. Knows no protocol.
class SparringPlayer {
public:
    SparringPlayer(Strength strength, std::uint64_t seed)
        : level_(strength.level), chooser_(strength), random_(seed) {}

    /// The move for `colour`, which is not played. Nothing once the game is won, and a pass when
    /// the colour has no stone left.
    std::optional<Move> choose(FreeGame& game, Colour colour, SearchDeadline deadline = {});

    /// The best stone for `colour` and its prospects, as if there were no swap. The game must not
    /// be over.
    StoneChoice assess(FreeGame& game, Colour colour) {
        return chooser_.choose(game.position_for(colour), {}, random_);
    }

private:
    Level level_;
    StoneChooser chooser_;
    Random random_;
};

} // namespace hexarena
