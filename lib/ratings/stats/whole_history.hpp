#pragma once

// Whole-History Rating, after Rémi Coulom, with a learning curve. A player's rating is a random
// walk plus `learning` times ln(1 + g / 5), where g counts the player's earlier games.

#include <optional>
#include <span>
#include <vector>

#include "lib/ratings/stats/fit.hpp"

namespace hexarena {

struct TimedGame {
    int first = 0;
    int second = 0;
    float first_score = 0;
    int month = 0;   ///< A walk has one value in each month in which its player plays.
    double time = 0; ///< In any unit, and in the order of `month`. It may tie.
    /// False if it was decided without play. A player who leaves loses many such games at once,
    /// which would look like drift, so they are rated but do not shape the `HistoryConstants`.
    bool was_played = true;
    bool has_seats = true; ///< As in `Matchup`.
};

/// The constants of the model, in Elo. These values suit people on Little Golem, and the fit moves
/// away from them as its games demand, but never to a smaller spread or drift.
struct HistoryConstants {
    double spread = 200; ///< The standard deviation of newcomers' ratings.
    double drift = 40;   ///< The standard deviation of a walk's change in a year.
    double learning = 70;
};

/// A player's rating after the games of one month.
struct MonthlyRating {
    int month = 0;
    Estimate rating;
    int games = 0; ///< All so far.
};

struct WholeHistory {
    Fit fit; ///< Each player's last rating. It has no bounds, misfits or virtual draws.
    std::vector<std::vector<MonthlyRating>> months; ///< For each player, in order.
    HistoryConstants constants;
};

/// Fits all ratings at all times together. The ratings are the mode of their posterior, which
/// predicts games well. Their intervals and errors come from a second, more cautious fit, since the
/// mode lies too near the middle of the pool. Every player must have a game. `drift` fixes that
/// constant. An anchor only sets the level of its group's last ratings. Throws `UsageError` for two
/// anchors in one group, and `Error` if the fit does not converge.
WholeHistory fit_whole_history(int players, std::span<const TimedGame> games,
                               const FitOptions& options, std::optional<double> drift = {});

} // namespace hexarena
