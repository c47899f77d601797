#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "lib/engines/gtp/advice.hpp"
#include "lib/game/record/game_record.hpp"

namespace hexarena {

struct ReviewedPosition {
    std::optional<Colour> winner;     ///< Proven by our solver.
    std::optional<Cell> winning_move; ///< If the mover wins, and not with every move.
    Advice advice;
    std::optional<double> black_chance; ///< The engine's estimate, or else that of a few playouts.
};

/// A move after which the mover's proven win is a proven loss.
struct ThrownWin {
    std::size_t number; ///< Counted from 1.
    Colour colour;
    Move played;
    std::optional<Cell> winning_move;
};

struct GameReview {
    std::int64_t number = 0; ///< Among the selected games, from 1.
    GameRecord record;
    std::vector<ReviewedPosition> positions; ///< After 0, 1, 2, ... moves.

    /// The number of moves after which every position is proven for the same colour as the last.
    std::optional<std::size_t> proven_from() const;

    std::vector<ThrownWin> thrown_wins() const;

    /// Whether the game's loser is the proven winner of its last position.
    bool was_lost_while_winning() const;
};

/// Solves the positions of a valid game from the last one backwards, with `work` solver steps for
/// each. After three failures in a row, earlier positions get a hundredth of that. Nothing is
/// proven while a swap is still possible, or in a variant that the solver does not know. Calls
/// `on_progress` often.
GameReview review_game(const GameRecord& record, std::int64_t work,
                       const std::function<void()>& on_progress = {});

/// Adds an engine's advice on each position. What was added before a `PlayerFault` stays.
void add_advice(GameReview& review, Advisor& advisor, const std::function<void()>& on_progress);

/// Gives a `black_chance` from Monte Carlo search to each position that is not proven.
void add_estimates(GameReview& review);

} // namespace hexarena
