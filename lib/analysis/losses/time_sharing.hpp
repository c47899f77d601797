#pragma once

#include <optional>
#include <span>
#include <vector>

#include "lib/analysis/losses/mistakes.hpp"

namespace hexarena {

struct StudyLimits {
    double seconds = 60; ///< Of processor time, for all the games.
    /// Millions of the solver's steps for each position. If this is given, the solver's time comes
    /// on top of `seconds`.
    std::optional<double> effort;
    bool wants_all_moves = false; ///< Whether to find every winning move of each mistake.
};

/// Returns the work for each game, which is never more than a review does by default. The solver
/// has up to half the time, in equal shares. The rest goes to estimating the lost games, or an
/// evenly spaced sample of them if there are too many to search each well.
std::vector<MistakeEffort> share_time(std::span<const OwnGame> games, const StudyLimits& limits);

} // namespace hexarena
