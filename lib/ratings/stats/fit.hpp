#pragma once

// Bradley-Terry ratings. The first seat wins with probability
// 1 / (1 + 10^(-(first - second + advantage) / 400)).

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lib/ratings/stats/connectivity.hpp"
#include "lib/ratings/stats/covariance.hpp"
#include "lib/ratings/stats/elo.hpp"
#include "lib/ratings/stats/misfits.hpp"
#include "lib/ratings/stats/tally.hpp"

namespace hexarena {

/// A rating or a difference of ratings, in Elo, with its standard error and its 95% interval. The
/// interval always holds `elo`, and is symmetric about it unless it is given.
struct Estimate {
    double elo = 0;
    double se = 0;
    double low = elo - errors_in_margin * se;
    double high = elo + errors_in_margin * se;

    /// Half the width of the interval.
    double margin() const { return (high - low) / 2; }

    /// The start of an interval that `cover` completes. It reaches one standard error to each side.
    static Estimate open(double elo, double se) { return {elo, se, elo - se, elo + se}; }

    /// Widens the interval until it covers the normal one about `centre`.
    void cover(double centre) {
        low = std::min(low, centre - errors_in_margin * se);
        high = std::max(high, centre + errors_in_margin * se);
    }

    /// Moves the value and its interval.
    void shift(double by) { *this = {elo + by, se, low + by, high + by}; }
};

/// A rating known from elsewhere. With a standard error of 0 it is fixed.
struct Anchor {
    int player = 0;
    Estimate rating;
};

/// Anchors by their players' names, as a tournament states them.
using NamedAnchors = std::map<std::string, Estimate>;

inline constexpr double largest_anchor = 100'000; ///< In either direction.
inline constexpr double largest_anchor_error = 10'000;

enum class ErrorMethod : std::uint8_t {
    automatic, ///< Exact for up to `most_players_for_exact_errors`, and sampled beyond.
    exact,
    sampled, ///< An approximation that ignores opening pairs.
    none,    ///< Computes no standard errors, which saves time. All of them are NaN.
};

inline constexpr int most_players_for_exact_errors = 3000;
inline constexpr double default_prior = 1;

struct FitOptions {
    /// The number of virtual drawn games that each player adds. 0 gives plain maximum likelihood.
    double prior = default_prior;
    /// A fixed first-seat advantage, in Elo. Without one, the advantage is fitted.
    std::optional<double> advantage;
    /// At most one for each player. The ratings of a group without anchors have mean 0.
    std::vector<Anchor> anchors;
    /// Makes standard errors relative to the group's mean even if the group has anchors.
    bool pool_errors = false;
    ErrorMethod errors = ErrorMethod::automatic;
};

/// One player's fitted rating. A player without games has an infinite standard error.
struct Rating : Estimate {
    /// The player's group, numbered from 0 with the largest first. Ratings in different groups
    /// cannot be compared.
    int group = 0;
    Bound bound = Bound::none;
};

struct Fit {
    std::vector<Rating> ratings; ///< Indexed by player.
    int groups = 0;
    Estimate advantage;
    /// False if the advantage was fixed, or was taken as 0 because the games cannot separate it
    /// from the players' strengths.
    bool advantage_fitted = false;
    /// The prior that was used. It is the default prior if 0 was requested and the likelihood has
    /// no maximum.
    double prior = 0;
    ErrorMethod errors = ErrorMethod::none; ///< The method that was used; never `automatic`.
    std::vector<Misfit> misfits;

    Covariance covariance;
    /// Each variable's interval covers a normal one at each of these offsets from it, in logits.
    std::vector<std::vector<double>> offsets;
    std::vector<int> variable; ///< Each player's index in `covariance` and `offsets`.

    /// Returns the rating of `a` minus that of `b`, or nothing if they are in different groups.
    std::optional<Estimate> difference(int a, int b) const;
};

/// Returns the likelihood of superiority: the probability that the true difference is positive. It
/// is above 97.5% exactly when the whole interval is.
double superiority(Estimate difference);

/// Throws `UsageError` if an option is out of range.
void check_fit_options(const FitOptions& options);

/// Fits ratings to the results. Every rating is finite. Throws `UsageError` if an option is out of
/// range, and `Error` if the fit does not converge or is numerically singular.
Fit fit_ratings(const Tally& tally, const FitOptions& options = {});

} // namespace hexarena
