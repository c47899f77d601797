#include "lib/ratings/stats/misfits.hpp"

#include <algorithm>

#include "lib/ratings/stats/elo.hpp"
#include "lib/ratings/stats/posterior.hpp"

namespace hexarena {
namespace {

constexpr double false_alarm_rate = 0.05;
/// A result within two standard deviations of its expectation is never reported.
constexpr double least_deviance = 4;

double binomial_deviance(const Misfit& pairing) {
    const auto term = [](double seen, double expected) {
        return seen > 0 ? 2 * seen * std::log(seen / std::max(expected, 1e-12)) : 0;
    };
    return term(pairing.wins, pairing.expected_wins) +
           term(pairing.games - pairing.wins, pairing.games - pairing.expected_wins);
}

/// Removes the first pairing from `matchups`, and returns its totals from the side of the player
/// who scored more than expected.
Misfit take_pairing(std::span<const Matchup>& matchups, std::span<const double> variables) {
    Misfit pairing{matchups.front().first, matchups.front().second};
    for (; !matchups.empty(); matchups = matchups.subspan(1)) {
        const auto [first, second, games, first_wins, has_seats] = matchups.front();
        if (std::minmax(first, second) != std::minmax(pairing.player, pairing.opponent)) {
            break;
        }
        const double expected = games * logistic(lead_of(matchups.front(), variables));
        pairing.games += games;
        pairing.wins += first == pairing.player ? first_wins : games - first_wins;
        pairing.expected_wins += first == pairing.player ? expected : games - expected;
    }
    if (pairing.wins >= pairing.expected_wins) {
        return pairing;
    }
    return {pairing.opponent, pairing.player, pairing.games, pairing.games - pairing.wins,
            pairing.games - pairing.expected_wins};
}

} // namespace

std::vector<Misfit> find_misfits(std::span<const Matchup> matchups,
                                 std::span<const double> variables) {
    std::vector<Misfit> misfits;
    double pairings = 0;
    while (!matchups.empty()) {
        Misfit pairing = take_pairing(matchups, variables);
        // The deviance is at most twice Pearson's statistic, which needs no logarithms.
        const double excess = pairing.wins - pairing.expected_wins;
        const double variance = pairing.expected_wins * (1 - pairing.expected_wins / pairing.games);
        if (2 * excess * excess > least_deviance * variance) {
            pairing.deviance = binomial_deviance(pairing);
        }
        if (pairing.deviance > least_deviance) {
            misfits.push_back(pairing);
        }
        ++pairings;
    }
    // The deviance overstates the significance of a few games, so half a win is subtracted as a
    // continuity correction. Multiplying by the number of pairings is Bonferroni's correction.
    std::erase_if(misfits, [&](Misfit misfit) {
        misfit.wins = std::max(misfit.wins - 0.5, misfit.expected_wins);
        const double chance = 2 * normal_cdf(-std::sqrt(std::max(0.0, binomial_deviance(misfit))));
        return chance * pairings > false_alarm_rate;
    });
    std::ranges::stable_sort(misfits, std::greater(), &Misfit::deviance);
    return misfits;
}

} // namespace hexarena
