#pragma once

#include <cstdint>
#include <optional>

#include "lib/base/core/random.hpp"
#include "lib/game/rules/rules.hpp"
#include "lib/search/sparring/free_game.hpp"
#include "lib/search/sparring/level.hpp"

namespace hexarena {

// Heuristics for the first stone and the swap, derived from solved boards. A short search cannot
// judge these.

/// Whether Black's first stone here is likely to win, so that White should swap.
bool is_strong_opening(Cell cell, const Rules& rules);

/// A first stone that is about as good to keep as to swap.
Cell fair_opening(const Rules& rules, Random& random);

/// The worst first stone for Black: an acute corner, which Beck proved to lose.
Cell weakest_opening(const Rules& rules, Random& random);

/// Chooses the moves of hex-engine, including the first stone and the swap. It is independent of
/// any protocol.
class SparringPlayer {
public:
    SparringPlayer(Strength strength, std::uint64_t seed)
        : level_(strength.level), chooser_(strength), random_(seed) {}

    /// Chooses a move for `colour` without playing it. Returns nothing once the game is won, and a
    /// pass if the colour has no stone left.
    std::optional<Move> choose(FreeGame& game, Colour colour, SearchDeadline deadline = {});

    /// What the last `choose` found. It has no win rate if the move needed no search.
    const StoneChoice& last_choice() const { return last_choice_; }

    /// The best stone for `colour` and its prospects, as if there were no swap. The game must not
    /// be over.
    StoneChoice assess(FreeGame& game, Colour colour) {
        return chooser_.choose(game.position_for(colour), {}, random_);
    }

private:
    Level level_;
    StoneChooser chooser_;
    Random random_;
    StoneChoice last_choice_;
};

} // namespace hexarena
