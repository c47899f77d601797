#include "lib/stats/prior.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "lib/stats/posterior.hpp"

namespace hexarena {

std::vector<float> share_virtual_draws(std::span<const Matchup> matchups,
                                       std::span<const int> component,
                                       std::span<const double> variables, VirtualDraws draws) {
    // Players and components both contribute draws. Players are numbered first, then components.
    const auto contributors_of = [&](const Matchup& matchup) {
        const std::size_t a = component[matchup.first];
        const std::size_t b = component[matchup.second];
        return a == b ? std::pair<std::size_t, std::size_t>(matchup.first, matchup.second)
                      : std::pair(component.size() + a, component.size() + b);
    };
    std::vector<float> shares;
    shares.reserve(matchups.size());
    std::vector<double> totals(2 * component.size());
    for (const Matchup& matchup : matchups) {
        const double chance = logistic(lead_of(matchup.first, matchup.second, variables));
        shares.push_back(static_cast<float>(matchup.games * std::max(chance * (1 - chance), 1e-9)));
        const auto [a, b] = contributors_of(matchup);
        totals[a] += shares.back();
        totals[b] += shares.back();
    }
    const auto draws_per_information = [&](std::size_t contributor) {
        if (contributor >= component.size()) {
            return draws.per_circle / totals[contributor];
        }
        return !draws.exempt.empty() && draws.exempt[contributor]
                   ? 0
                   : draws.per_player / totals[contributor];
    };
    for (std::size_t i = 0; i < matchups.size(); ++i) {
        const auto [a, b] = contributors_of(matchups[i]);
        shares[i] *= static_cast<float>(draws_per_information(a) + draws_per_information(b));
    }
    return shares;
}

} // namespace hexarena
