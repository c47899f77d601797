#include "lib/stats/covariance.hpp"

#include <algorithm>
#include <cmath>

#include "lib/core/random.hpp"
#include "lib/stats/eigen_view.hpp"

namespace hexarena {
namespace {

/// A simulation costs time in proportion to the links.
std::size_t affordable_samples(const Information& information) {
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

/// A random vector whose covariance is that of the links plus `stiffness` on the diagonal.
std::vector<double> draw_score(std::span<const Link> links, std::span<const double> stiffness,
                               Random& random) {
    const auto either_sign = [&](double variance) {
        return std::copysign(std::sqrt(variance), random.unit() - 0.5);
    };
    std::vector<double> score(stiffness.size());
    std::ranges::transform(stiffness, score.begin(), either_sign);
    double total = 0;
    for (const Link& link : links) {
        const double surplus = either_sign(link.weight);
        score[link.first] += surplus;
        score[link.second] -= surplus;
        total += surplus;
    }
    score.back() += total;
    return score;
}

} // namespace

Covariance Covariance::exact(const Information& information, std::span<const GroupSpan> groups) {
    Covariance covariance;
    covariance.left_ = inverse_factor(information.dense());
    covariance.own_.resize(information.size());
    centre_columns(as_eigen(covariance.left_), groups);
    return covariance;
}

Covariance Covariance::paired(const Information& information, const PairSpread& spread,
                              std::span<const GroupSpan> groups) {
    Covariance covariance;
    covariance.left_ = gram(inverse_factor(information.dense()));
    covariance.own_.resize(information.size());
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
    std::vector<double> stiffness = information.stiffness;
    std::vector<double> kept(size, 1); // The share of a player's own error that centring leaves.
    for (const GroupSpan& group : groups) {
        for (std::size_t i = group.begin; i < group.end; ++i) {
            stiffness[i] = group.floats ? 0 : stiffness[i];
            kept[i] = group.centred ? 1 - 1 / static_cast<double>(group.end - group.begin) : 1;
        }
    }
    // How far a variable moves for each unit of its own score, all others staying where they are.
    std::vector<double> give = information.link_diagonal();
    Covariance covariance;
    for (std::size_t i = 0; i < size; ++i) {
        give[i] = kept[i] > 0 ? kept[i] / (give[i] + stiffness[i]) : 0;
        covariance.own_.push_back(kept[i] * give[i]);
    }

    const std::size_t samples = affordable_samples(information);
    const double scale = 1 / std::sqrt(static_cast<double>(samples));
    const ConjugateGradients solver(information);
    Random random(1);
    covariance.left_ = DenseMatrix(samples, size);
    for (std::size_t sample = 0; sample < samples; ++sample) {
        const std::vector<double> score = draw_score(information.links, stiffness, random);
        std::vector<double> error = solver.solve(score, 3e-3);
        centre_columns({error.data(), 1, std::ssize(error)}, groups);
        as_eigen(covariance.left_).row(sample) =
            scale * (as_eigen(error) - as_eigen(give).cwiseProduct(as_eigen(score)));
    }
    covariance.samples_ = samples;
    return covariance;
}

double Covariance::variance(std::size_t variable) const {
    return std::max(0.0, own_[variable] + dot(left_.column(variable), right().column(variable)));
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
    for (std::size_t i = 0; i + 1 < own_.size(); ++i) {
        if (own_[i] > 0) {
            largest_share = std::max(largest_share, 1 - own_[i] / variance(i));
        }
    }
    return largest_share / std::sqrt(2 * static_cast<double>(samples_));
}

} // namespace hexarena
