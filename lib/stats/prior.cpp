#include "lib/stats/prior.hpp"

#include <algorithm>

#include "lib/stats/posterior.hpp"

namespace hexarena {

std::vector<float> share_virtual_draws(std::span<const Matchup> matchups,
                                       std::span<const int> circle,
                                       std::span<const double> variables, VirtualDraws draws) {
    // The givers are numbered: first the players, then the circles.
    const auto givers_of = [&](const Matchup& matchup) {
        const std::size_t a = circle[matchup.first];
        const std::size_t b = circle[matchup.second];
        return a == b ? std::pair<std::size_t, std::size_t>(matchup.first, matchup.second)
                      : std::pair(circle.size() + a, circle.size() + b);
    };
    std::vector<float> shares;
    shares.reserve(matchups.size());
    std::vector<double> totals(2 * circle.size());
    for (const Matchup& matchup : matchups) {
        const double chance = logistic(lead_of(matchup.first, matchup.second, variables));
        shares.push_back(static_cast<float>(matchup.games * std::max(chance * (1 - chance), 1e-9)));
        const auto [a, b] = givers_of(matchup);
        totals[a] += shares.back();
        totals[b] += shares.back();
    }
    const auto given_by = [&](std::size_t giver) {
        if (giver >= circle.size()) {
            return draws.per_circle / totals[giver];
        }
        return !draws.exempt.empty() && draws.exempt[giver] ? 0 : draws.per_player / totals[giver];
    };
    for (std::size_t i = 0; i < matchups.size(); ++i) {
        const auto [a, b] = givers_of(matchups[i]);
        shares[i] *= static_cast<float>(given_by(a) + given_by(b));
    }
    return shares;
}

} // namespace hexarena
