#pragma once

// What the solver, and the player's own evaluations, show to have gone wrong in a game.

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lib/analysis/review/game_review.hpp"
#include "lib/game/record/game_record.hpp"
#include "lib/ratings/stats/proportion.hpp"

namespace hexarena {

/// A decided game of the player who is being studied.
struct OwnGame {
    GameRecord record;
    Seat seat = Seat::first;
    std::int64_t number = 0; ///< Among all the games that were selected, from 1.

    bool is_won() const { return record.winner() == seat; }
    const std::string& opponent() const { return record.players[other(seat)]; }
};

/// The player's score in one group of its games.
struct GroupScore {
    std::string name;
    Proportion wins;
    double expected_share = 0; ///< From all its games with the same opponents and seats.
    double p_value = 1;
    bool stands_out = false;
};

/// The games, grouped in one way.
struct ScoreBreakdown {
    std::string by; ///< `seat`, `swap`, `opening`, `opponent` or `length`.
    std::vector<GroupScore> groups;
};

/// Groups the games in five ways. If the player has no particular weakness or strength, the chance
/// that any group at all stands out is below 5%.
std::vector<ScoreBreakdown> break_down_score(std::span<const OwnGame> games);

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
    bool is_searched = false; ///< Whether it was searched for estimated mistakes.
    std::vector<TurningPoint> estimated_mistakes;
    bool was_lost_while_winning = false; ///< It resigned or failed in a proven win.
    std::optional<Misjudgement> worst_misjudgement;
};

/// The work that one game gets.
struct MistakeEffort {
    ProofEffort proofs;
    /// If this is above 0, each mistake has every winning move that it proves, with ten times the
    /// steps of `proofs` for a position and this many for the game.
    std::int64_t all_moves = 0;
    double estimate_seconds = 0;
};

/// Reviews a game, and keeps what concerns the player. Dictated moves are not the player's.
GameMistakes find_mistakes(const OwnGame& game, const MistakeEffort& effort);

} // namespace hexarena
