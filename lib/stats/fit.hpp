#pragma once

// Bradley-Terry ratings: the first seat wins with the chance
// 1 / (1 + 10^(-(first - second + advantage) / 400)).

#include <optional>
#include <vector>

#include "lib/stats/connectivity.hpp"
#include "lib/stats/covariance.hpp"
#include "lib/stats/misfit.hpp"
#include "lib/stats/tally.hpp"

namespace hexarena {

/// A number of Elo with its standard error.
struct Estimate {
    double elo = 0;
    double se = 0;
};

/// A rating known from elsewhere. With a standard error of 0 it is fixed.
struct Anchor {
    int player = 0;
    Estimate rating;
};

enum class ErrorMethod : std::uint8_t {
    automatic, ///< Exact for up to `most_players_for_exact_errors`, and sampled beyond.
    exact,
    sampled, ///< An approximation that ignores opening pairs.
    none,    ///< Saves their cost; every standard error is NaN.
};

inline constexpr int most_players_for_exact_errors = 3000;
inline constexpr double default_prior = 1;

struct FitOptions {
    /// The virtual drawn games that each player adds; 0 is plain maximum likelihood.
    double prior = default_prior;
    std::optional<double> advantage; ///< Fixes it, in Elo. It is fitted by default.
    std::vector<Anchor> anchors;     ///< At most one a player. A group without any has mean 0.
    bool pool_errors = false;        ///< Errors are relative to the group's mean despite anchors.
    ErrorMethod errors = ErrorMethod::automatic;
};

/// One player's part of a fit. A player without games has an infinite standard error.
struct Rating {
    double elo = 0;
    double se = 0;
    int group = 0; ///< From 0, the largest. Ratings of different groups cannot be compared.
    Bound bound = Bound::none;
    /// False if the results are too few or too one-sided for the interval to hold 95% of the time.
    bool margin_applies = true;
};

struct Fit {
    std::vector<Rating> ratings; ///< By player.
    int groups = 0;
    Estimate advantage;
    /// False if it was fixed, or taken as 0 because the games cannot tell it from strength.
    bool advantage_fitted = false;
    /// The prior used: the default one, if 0 was asked for and the likelihood has no maximum.
    double prior = 0;
    ErrorMethod errors = ErrorMethod::none; ///< Never `automatic`.
    std::vector<Misfit> misfits;

    Covariance covariance;
    std::vector<int> variable; ///< Where each player is in the covariance.

    /// By how much `a` is stronger than `b`. Nothing if they are in different groups.
    std::optional<Estimate> difference(int a, int b) const;
};

/// The likelihood of superiority: the chance that the true difference is positive.
double superiority(Estimate difference);

/// Every rating is finite. Throws `UsageError` for options out of range.
Fit fit_ratings(const Tally& tally, const FitOptions& options = {});

} // namespace hexarena
