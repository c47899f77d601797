#include "lib/stats/pair_spread.hpp"

#include <algorithm>

#include "lib/stats/posterior.hpp"

namespace hexarena {
namespace {

// In units of variance, of which a pair between equals has 1/2.
constexpr double trust_in_independence = 1;
constexpr double trust_in_other_pairings = 5;

/// Sums over the pairs of one pairing, or of all.
struct PairSums {
    double pairs = 0;
    double variance = 0;       ///< Of either score below, were the games independent.
    double covariance = 0;     ///< Between the two scores, whether they are or not.
    double player_squares = 0; ///< Of one player's wins less those expected.
    double seat_squares = 0;   ///< The same for the first seat.

    void add(const PairOutcomes& outcomes, double a_chance, double b_chance) {
        const double a_variance = a_chance * (1 - a_chance);
        const double b_variance = b_chance * (1 - b_chance);
        for (const int a_won : {0, 1}) {
            for (const int b_won : {0, 1}) {
                const double count = outcomes[a_won][b_won];
                const double a_surplus = a_won - a_chance;
                const double b_surplus = b_won - b_chance;
                pairs += count;
                variance += count * (a_variance + b_variance);
                covariance += count * (a_variance - b_variance);
                player_squares += count * (a_surplus - b_surplus) * (a_surplus - b_surplus);
                seat_squares += count * (a_surplus + b_surplus) * (a_surplus + b_surplus);
            }
        }
    }
};

double shrunk_ratio(double squares, double variance, double towards, double trust) {
    return (squares + trust * towards) / (variance + trust);
}

} // namespace

void PairSpread::add_product(std::span<const double> vector, std::span<double> sum) const {
    for (const auto& [a, b, weight] : between_players) {
        const double pull = weight * (vector[a] - vector[b]);
        sum[a] += pull;
        sum[b] -= pull;
    }
    sum.back() += of_advantage * vector.back();
}

PairSpread measure_pair_spread(const Tally& tally, std::span<const double> variables, int fitted) {
    PairSums all;
    std::vector<PairSums> each;
    for (const auto& [players, outcomes] : tally.pairs) {
        const auto [a, b] = players;
        const double a_chance = logistic(lead_of(a, b, variables));
        const double b_chance = logistic(lead_of(b, a, variables));
        all.add(outcomes, a_chance, b_chance);
        each.emplace_back().add(outcomes, a_chance, b_chance);
    }

    // Fitting draws the expectations towards the results, which hides this share of the variance.
    double games = 0;
    for (const Matchup& matchup : tally.matchups) {
        games += matchup.games;
    }
    const double visible = std::max(0.0, 1 - fitted / (games - all.pairs));
    const double usual =
        shrunk_ratio(all.player_squares, visible * all.variance, 1, trust_in_independence);
    const double of_seat = shrunk_ratio(all.seat_squares, all.variance, 1, trust_in_independence);

    PairSpread spread{.of_advantage = (of_seat - 1) * all.variance};
    for (auto sums = each.begin(); const auto& [players, outcomes] : tally.pairs) {
        const double ratio = shrunk_ratio(sums->player_squares, visible * sums->variance, usual,
                                          trust_in_other_pairings);
        // Below this the two scores would be more than perfectly correlated.
        const double least = sums->covariance * sums->covariance / (of_seat * sums->variance);
        const double variance = std::max(ratio * sums->variance, least);
        spread.between_players.push_back(
            {players.first, players.second, variance - sums->variance});
        ++sums;
    }
    return spread;
}

} // namespace hexarena
