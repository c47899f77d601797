#include "lib/ratings/stats/covariance.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "lib/base/core/random.hpp"
#include "lib/ratings/stats/eigen_view.hpp"
#include "lib/ratings/stats/posterior.hpp"

namespace hexarena {
namespace {

// The weights of the two shrinkage targets, in units of variance. One pair between equal players
// has a variance of 1/2.
constexpr double weight_of_independence = 1;
constexpr double weight_of_other_pairings = 5;

/// Sums over the opening pairs of one pairing, or of all pairings. Each pair has two scores: the
/// wins of one player, and the wins of the first seat. They vary equally if the games are
/// independent.
struct PairSums {
    double pairs = 0;
    double most_excess =
        0; ///< What a perfect correlation would move from one variance to the other.
    double player_squares = 0; ///< The squared residuals of the player's score.
    double seat_squares = 0;   ///< The squared residuals of the first seat's score.

    void add(const PairOutcomes& outcomes, double a_chance, double b_chance) {
        const double a_variance = a_chance * (1 - a_chance);
        const double b_variance = b_chance * (1 - b_chance);
        for (const int a_won : {0, 1}) {
            for (const int b_won : {0, 1}) {
                const double count = outcomes[a_won][b_won];
                const double a_residual = a_won - a_chance;
                const double b_residual = b_won - b_chance;
                pairs += count;
                most_excess += count * 2 * std::sqrt(a_variance * b_variance);
                player_squares += count * (a_residual - b_residual) * (a_residual - b_residual);
                seat_squares += count * (a_residual + b_residual) * (a_residual + b_residual);
            }
        }
    }

    /// The correlation of the first seat's two results, shrunk towards `target`. Fitting the
    /// ratings leaves only the share `unfitted` of the player's squares. The less that is, the less
    /// the pairs can tell.
    double correlation(double unfitted, double target, double weight) const {
        const double of_seat = unfitted * unfitted * seat_squares;
        const double of_player = unfitted * player_squares;
        return (of_seat - of_player + 2 * weight * target) / (of_seat + of_player + 2 * weight);
    }
};

/// Larger pools get fewer samples, because each takes time proportional to the number of links.
std::size_t sample_count(const Information& information) {
    return std::clamp<std::size_t>(200'000'000 / (information.links.size() + 1), 32, 200);
}

/// Subtracts from each column of a centred group the mean of that group's columns.
void centre_columns(Eigen::Map<Eigen::MatrixXd> matrix, std::span<const GroupSpan> groups) {
    for (const GroupSpan& group : groups) {
        if (group.centred) {
            auto columns = matrix.middleCols(group.begin, group.end - group.begin);
            const Eigen::VectorXd mean =
                columns * Eigen::VectorXd::Constant(columns.cols(), 1.0 / columns.cols());
            columns.colwise() -= mean;
        }
    }
}

/// Returns a random score vector whose covariance is the information matrix of `links` and
/// `prior_precisions`.
std::vector<double> draw_score(std::span<const Link> links,
                               std::span<const double> prior_precisions, Random& random) {
    const auto random_sign_root = [&](double variance) {
        return std::copysign(std::sqrt(variance), random.unit() - 0.5);
    };
    std::vector<double> score(prior_precisions.size());
    std::ranges::transform(prior_precisions, score.begin(), random_sign_root);
    double total = 0;
    for (const Link& link : links) {
        const double residual = random_sign_root(link.weight);
        score[link.first] += residual;
        score[link.second] -= residual;
        total += link.has_seats ? residual : 0;
    }
    score.back() += total;
    return score;
}

} // namespace

void PairSpread::add_product(std::span<const double> vector, std::span<double> sum) const {
    for (const auto& [a, b, weight, has_seats] : between_players) {
        const double term = weight * (vector[a] - vector[b]);
        sum[a] += term;
        sum[b] -= term;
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

    double games = 0;
    for (const Matchup& matchup : tally.matchups) {
        games += matchup.games;
    }
    // A parameter absorbs more than its one degree of freedom where games are few or the pairing
    // followed the results, and too little allowance would look like correlation.
    const double unfitted = std::max(0.0, 1 - 1.5 * fitted / (games - all.pairs));
    const double pooled = all.correlation(unfitted, 0, weight_of_independence);
    PairSpread spread;
    for (auto sums = each.begin(); const auto& [players, outcomes] : tally.pairs) {
        const double correlation = sums->correlation(unfitted, pooled, weight_of_other_pairings);
        const double excess = correlation * sums->most_excess;
        spread.between_players.push_back({players.first, players.second, -excess});
        spread.of_advantage += excess;
        ++sums;
    }
    return spread;
}

Covariance Covariance::exact(const Information& information, std::span<const GroupSpan> groups) {
    Covariance covariance;
    covariance.left_ = inverse_factor(information.dense());
    covariance.conditional_.resize(information.size());
    centre_columns(as_eigen(covariance.left_), groups);
    return covariance;
}

Covariance Covariance::paired(const Information& information, const PairSpread& spread,
                              std::span<const GroupSpan> groups) {
    Covariance covariance;
    covariance.left_ = gram(inverse_factor(information.dense()));
    covariance.conditional_.resize(information.size());
    centre_columns(as_eigen(covariance.left_), groups);
    covariance.right_ = DenseMatrix(information.size(), information.size());
    for (std::size_t i = 0; i < information.size(); ++i) {
        information.multiply(covariance.left_.column(i), covariance.right_.column(i));
        spread.add_product(covariance.left_.column(i), covariance.right_.column(i));
    }
    return covariance;
}

Covariance Covariance::sampled(const Information& information, std::span<const GroupSpan> groups) {
    const std::size_t size = information.size();
    std::vector<double> prior_precisions = information.prior_precisions;
    // The share of a player's conditional error that remains after centring.
    std::vector<double> kept(size, 1);
    for (const GroupSpan& group : groups) {
        for (std::size_t i = group.begin; i < group.end; ++i) {
            prior_precisions[i] = group.floats ? 0 : prior_precisions[i];
            kept[i] = group.centred ? 1 - 1 / static_cast<double>(group.end - group.begin) : 1;
        }
    }
    // The change in each variable for one unit of its own score, with all other variables fixed.
    std::vector<double> response = information.link_diagonal();
    Covariance covariance;
    for (std::size_t i = 0; i < size; ++i) {
        response[i] = kept[i] > 0 ? kept[i] / (response[i] + prior_precisions[i]) : 0;
        covariance.conditional_.push_back(kept[i] * response[i]);
    }

    const std::size_t samples = sample_count(information);
    const double scale = 1 / std::sqrt(static_cast<double>(samples));
    const ConjugateGradients solver(information);
    Random random(1);
    covariance.left_ = DenseMatrix(samples, size);
    for (std::size_t sample = 0; sample < samples; ++sample) {
        const std::vector<double> score = draw_score(information.links, prior_precisions, random);
        std::vector<double> error = solver.solve(score, 3e-3);
        centre_columns({error.data(), 1, std::ssize(error)}, groups);
        as_eigen(covariance.left_).row(sample) =
            scale * (as_eigen(error) - as_eigen(response).cwiseProduct(as_eigen(score)));
    }
    covariance.samples_ = samples;
    return covariance;
}

Covariance Covariance::from_matrix(DenseMatrix matrix) {
    Covariance covariance;
    covariance.conditional_.resize(matrix.columns());
    covariance.right_ = DenseMatrix(matrix.rows(), matrix.columns());
    as_eigen(covariance.right_).setIdentity();
    covariance.left_ = std::move(matrix);
    return covariance;
}

Covariance Covariance::from_samples(DenseMatrix samples, std::vector<double> conditional) {
    Covariance covariance;
    covariance.samples_ = samples.rows();
    covariance.left_ = std::move(samples);
    covariance.conditional_ = std::move(conditional);
    return covariance;
}

double Covariance::variance(std::size_t variable) const {
    return std::max(0.0,
                    conditional_[variable] + dot(left_.column(variable), right().column(variable)));
}

double Covariance::variance_of_difference(std::size_t a, std::size_t b) const {
    const double shared = dot(left_.column(a), right().column(b));
    return a == b ? 0 : std::max(0.0, variance(a) + variance(b) - 2 * shared);
}

double Covariance::sampling_error() const {
    if (samples_ == 0) {
        return 0;
    }
    double largest_share = 0;
    for (std::size_t i = 0; i + 1 < conditional_.size(); ++i) {
        if (conditional_[i] > 0) {
            largest_share = std::max(largest_share, 1 - conditional_[i] / variance(i));
        }
    }
    return largest_share / std::sqrt(2 * static_cast<double>(samples_));
}

} // namespace hexarena
