#pragma once

// What the solver, and the player's own evaluations, show to have gone wrong in a game.

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "lib/analysis/losses/score_breakdown.hpp"

namespace hexarena {

/// The thirds of a game's moves.
inline constexpr std::array<std::string_view, 3> phase_names{"opening", "middle game", "endgame"};

/// A move after which the player's proven win is a proven loss.
struct Mistake {
    std::size_t move = 0; ///< Counted from 1.
    std::size_t phase = 0;
    std::vector<Cell> winning_moves; ///< Those that were proven.
};

/// An evaluation that was on the wrong side of a half.
struct Misjudgement {
    std::size_t move = 0;   ///< Counted from 1.
    double chance = 0;      ///< That the player gave itself.
    bool is_proven = false; ///< Otherwise it is the game's result that contradicts it.

    double error() const { return chance > 0.5 ? chance : 1 - chance; }
};

struct GameMistakes {
    /// For each phase, its moves from a proven win, and how many of them threw it away.
    std::array<Proportion, phase_names.size()> thrown;
    std::vector<Mistake> mistakes;
    bool was_lost_while_winning = false; ///< It resigned or failed in a proven win.
    std::optional<Misjudgement> worst_misjudgement;
};

/// Reviews a game with `work` solver steps for each position. Dictated moves are not the player's.
/// With `all_moves`, each mistake has every winning move that ten times that work proves.
GameMistakes find_mistakes(const OwnGame& game, std::int64_t work, bool all_moves);

} // namespace hexarena
