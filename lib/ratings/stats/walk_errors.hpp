#pragma once

// The standard errors of Whole-History Rating, and what they are relative to. All is in logits.

#include <span>
#include <vector>

#include "lib/ratings/stats/walk_posterior.hpp"

namespace hexarena {

using WalkVector = WalkPosterior::Vector;

/// What each group's ratings are measured from: the mean of its last ratings, or its anchor's. The
/// arguments must outlive it.
class Baseline {
public:
    /// Throws `UsageError` for two anchors in one group.
    Baseline(const WalkPosterior& posterior, const Connectivity& connectivity,
             std::span<const Anchor> anchors);

    /// The weight of a player's last rating in the baseline.
    double share_of(int player) const { return shares_[player]; }

    /// The rating of the anchor of a player's group, in Elo, or 0.
    Estimate anchor_of(int player) const;

    /// The ratings at all variables of walks, less their baselines.
    WalkVector relative_ratings(const WalkVector& values) const;

    /// The weights of the variables in a player's last relative rating.
    WalkVector weights_for(int player) const;

private:
    const WalkPosterior& posterior_;
    const std::vector<int>& group_;
    std::vector<double> shares_;
    std::vector<const Anchor*> anchors_;
};

struct WalkErrors {
    WalkVector variances; ///< Of the relative ratings.
    Covariance of_last;   ///< Of the players' last relative ratings.
};

/// Only the errors of the last ratings are ever exact. `method` is not `automatic`.
WalkErrors estimate_walk_errors(const WalkPosterior& posterior, const Baseline& baseline,
                                ErrorMethod method);

} // namespace hexarena
