#include "lib/ratings/stats/fit_checks.hpp"

#include <algorithm>
#include <numeric>

#include "lib/ratings/stats/elo.hpp"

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
        const auto [first, second, games, first_wins] = matchups.front();
        if (std::minmax(first, second) != std::minmax(pairing.player, pairing.opponent)) {
            break;
        }
        const double expected = games * logistic(lead_of(first, second, variables));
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

// A game between equal players gives an information of 1/4. These limits come from the simulations
// in tests/ratings/stats/designs_test.cpp.
constexpr double least_own_information = 1.2;
constexpr double least_information_for_each_draw = 0.6;
constexpr double least_information_across_a_gap = 2;
constexpr double most_variance_from_gaps = 0.25;

/// Returns for each place in a group's ranking the variance that comes from poorly measured gaps.
/// `gaps[k]` is the information across the gap between places k and k + 1. `weights` gives each
/// place's weight in the mean that ratings are relative to.
std::vector<double> variance_from_gaps(std::span<const double> gaps,
                                       std::span<const double> weights) {
    const double total = std::reduce(weights.begin(), weights.end());
    std::vector<double> steps(weights.size());
    double below = 0;
    for (std::size_t gap = 0; gap + 1 < weights.size(); ++gap) {
        below += weights[gap] / total;
        if (gaps[gap] < least_information_across_a_gap) {
            const double variance = 1 / std::max(gaps[gap], 1e-9);
            const double for_lower = (1 - below) * (1 - below) * variance;
            steps[0] += for_lower;
            steps[gap + 1] += below * below * variance - for_lower;
        }
    }
    std::partial_sum(steps.begin(), steps.end(), steps.begin());
    return steps;
}

} // namespace

std::vector<Misfit> find_misfits(std::span<const Matchup> matchups,
                                 std::span<const double> variables) {
    std::vector<Misfit> misfits;
    double pairings = 0;
    while (!matchups.empty()) {
        Misfit pairing = take_pairing(matchups, variables);
        pairing.deviance = binomial_deviance(pairing);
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

std::vector<bool> find_unreliable_margins(const Posterior& posterior,
                                          std::span<const double> variables,
                                          const Covariance& covariance,
                                          std::span<const GroupSpan> groups,
                                          const std::vector<bool>& is_anchor) {
    const std::size_t players = is_anchor.size();
    std::vector<std::size_t> ranking(players);
    std::iota(ranking.begin(), ranking.end(), 0);
    for (const GroupSpan& group : groups) {
        std::ranges::sort(std::span(ranking).subspan(group.begin, group.end - group.begin), {},
                          [&](std::size_t player) { return variables[player]; });
    }
    std::vector<std::size_t> place(players);
    for (std::size_t index = 0; index < players; ++index) {
        place[ranking[index]] = index;
    }

    std::vector<double> own_information(players);
    std::vector<double> draws(players);
    std::vector<double> gaps(players);
    for (std::size_t index = 0; index < posterior.matchups.size(); ++index) {
        const Matchup& matchup = posterior.matchups[index];
        const double chance = logistic(lead_of(matchup.first, matchup.second, variables));
        const double information = matchup.games * chance * (1 - chance);
        for (const int player : {matchup.first, matchup.second}) {
            own_information[player] += information;
            draws[player] += posterior.virtual_draws[index];
        }
        gaps[std::min(place[matchup.first], place[matchup.second])] += information;
        gaps[std::max(place[matchup.first], place[matchup.second])] -= information;
    }
    std::partial_sum(gaps.begin(), gaps.end(), gaps.begin());

    std::vector<bool> is_unreliable(players);
    for (const GroupSpan& group : groups) {
        const auto members = std::span(ranking).subspan(group.begin, group.end - group.begin);
        std::vector<double> weights(members.size());
        std::ranges::transform(members, weights.begin(), [&](std::size_t player) {
            return group.centred || is_anchor[player] ? 1 : 0;
        });
        // A gap with anchors on both sides is known without any games.
        const auto first = std::ranges::find_if(members, [&](auto p) { return is_anchor[p]; });
        const auto last =
            std::find_if(members.rbegin(), members.rend(), [&](auto p) { return is_anchor[p]; });
        for (auto member = first; last.base() - member > 1; ++member) {
            gaps[place[*member]] = least_information_across_a_gap;
        }
        const std::vector<double> from_gaps =
            variance_from_gaps(std::span(gaps).subspan(group.begin), weights);
        for (std::size_t index = 0; index < members.size(); ++index) {
            const std::size_t player = members[index];
            is_unreliable[player] =
                own_information[player] <
                    std::max(least_own_information,
                             least_information_for_each_draw * draws[player]) ||
                from_gaps[index] > most_variance_from_gaps * covariance.variance(player);
        }
    }
    return is_unreliable;
}

} // namespace hexarena
