#include "lib/analysis/losses/time_sharing.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "lib/analysis/review/estimates.hpp"

namespace hexarena {
namespace {

constexpr double solver_steps_per_second = 1e8;

/// A search with less of its usual time finds too little.
constexpr double least_share_of_usual_search = 0.2;

MistakeEffort solver_effort(std::size_t games, const StudyLimits& limits) {
    if (limits.effort) {
        return {.proofs = {std::llround(*limits.effort * 1e6)},
                .all_moves = limits.wants_all_moves ? std::numeric_limits<std::int64_t>::max() : 0};
    }
    const std::int64_t steps =
        std::llround(solver_steps_per_second * limits.seconds / 2 / static_cast<double>(games));
    // A game needs about four times the steps of one position. Its proofs do not depend on whether
    // all moves are wanted.
    const std::int64_t each = std::min<std::int64_t>(steps / 5, std::llround(usual_effort * 1e6));
    return {.proofs = {each, steps}, .all_moves = limits.wants_all_moves ? steps : 0};
}

} // namespace

std::vector<MistakeEffort> share_time(std::span<const OwnGame> games, const StudyLimits& limits) {
    std::vector efforts(games.size(), solver_effort(games.size(), limits));
    const auto usual_seconds = [](const OwnGame& game) {
        return game.is_won() ? 0 : usual_estimate_seconds(game.record.rules.size);
    };
    double wanted = 0;
    for (const OwnGame& game : games) {
        wanted += usual_seconds(game);
    }
    const double available = limits.effort ? limits.seconds : limits.seconds / 2;
    const double affordable = wanted > available ? available / wanted : 1;
    const double depth = std::max(affordable, least_share_of_usual_search);
    // Each game saves up its share, and is searched if the savings pay for that.
    double savings = 0;
    for (auto effort = efforts.begin(); const OwnGame& game : games) {
        savings += affordable * usual_seconds(game);
        if (const double cost = depth * usual_seconds(game); cost <= savings) {
            effort->estimate_seconds = cost;
            savings -= cost;
        }
        ++effort;
    }
    return efforts;
}

} // namespace hexarena
