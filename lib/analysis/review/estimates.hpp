#pragma once

// Three ways to estimate the positions that a review has not proven. Each sets the review's
// `estimator`, the chances of its positions and its turning points, unless it has nothing to go on.

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "lib/analysis/review/game_review.hpp"

namespace hexarena {

/// What the mover could have done in a position.
struct Alternative {
    std::optional<Move> move; ///< It may be the move that was played.
    std::optional<double> chance;
    /// The same chance, from a search of the position after the move.
    std::optional<double> tested_chance;
};

/// Values the positions from the last one backwards, each by the better of its alternative and the
/// move that was played. What a search saw only later is thus charged to the move that allowed it.
/// Sets the chances of the positions, and returns those of the moves.
std::vector<MoveEstimate> look_back(GameReview& review, std::span<const Alternative> alternatives);

/// The seconds that our search may take for a game on this board, unless the user says otherwise.
double usual_estimate_seconds(BoardSize size);

/// Our own search looks at every position, and then much deeper at each candidate for a turning
/// point. `seconds` is a limit on processor time. It is converted into playouts, so the result is
/// the same on every machine and for any number of `threads`. Nothing is estimated if the time is
/// too short for the board and the game's length, or if stones are limited.
void estimate_by_search(GameReview& review, double seconds, int threads);

/// Uses the engine's advice that the positions hold. `ask` gets the position after the better move
/// of each candidate, and may throw.
void estimate_from_advice(GameReview& review, const std::function<Advice(const Game&)>& ask);

/// Uses the evaluations that the players stored.
void estimate_from_evaluations(GameReview& review);

} // namespace hexarena
