#include "lib/stats/adaptive.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <iterator>
#include <limits>
#include <numbers>
#include <numeric>
#include <optional>

#include "lib/stats/dense_matrix.hpp"
#include "lib/stats/eigen_view.hpp"
#include "lib/stats/elo.hpp"
#include "lib/stats/fit.hpp"
#include "lib/stats/information.hpp"
#include "lib/stats/posterior.hpp"

namespace hexarena {
namespace {

/// The prior standard deviation of a player's strength, in logits.
constexpr double prior_deviation = 600 / elo_per_logit;
/// A settled gap keeps a little weight, so that there is a best pairing when all are settled.
constexpr double settled_weight = 1e-3;

std::vector<int> ranking_of(const Fit& fit) {
    std::vector<int> ranking(fit.ratings.size());
    std::iota(ranking.begin(), ranking.end(), 0);
    std::ranges::stable_sort(ranking, std::greater(),
                             [&](int player) { return fit.ratings[player].elo; });
    return ranking;
}

bool is_settled(const std::optional<Estimate>& gap) {
    return gap && gap->elo - errors_in_margin * gap->se > settled_gap;
}

/// Returns d'Md, where the vector d is 1 at `a`, -1 at `b` and 0 elsewhere.
double contrast(const Eigen::MatrixXd& matrix, int a, int b) {
    return matrix(a, a) + matrix(b, b) - 2 * matrix(a, b);
}

/// A greedy optimal experimental design. Let C be the covariance, W the sum of dd' over the
/// contrasts d between neighbours in the ranking, and G = C W C. Then games with information w
/// about a contrast d reduce the neighbours' summed variance by w d'Gd / (1 + w d'Cd).
class GreedyDesign {
public:
    explicit GreedyDesign(const Tally& tally) : players_(tally.players) {
        const Fit fit = fit_ratings(tally);
        for (const Rating& rating : fit.ratings) {
            variables_.push_back(rating.elo / elo_per_logit);
        }
        variables_.push_back(fit.advantage.elo / elo_per_logit);
        const DenseMatrix covariance = gram(inverse_factor(information_so_far(tally).dense()));
        covariance_ = as_eigen(covariance);

        gain_.setZero(covariance_.rows(), covariance_.cols());
        const std::vector<int> ranking = ranking_of(fit);
        for (int rank = 1; rank < players_; ++rank) {
            const auto [a, b] = std::pair(ranking[rank - 1], ranking[rank]);
            const Eigen::VectorXd column = covariance_.col(a) - covariance_.col(b);
            const double weight = is_settled(fit.difference(a, b)) ? settled_weight : 1;
            gain_.noalias() += column * (weight * column).transpose();
        }
        pair_weight_.setZero(players_, players_);
        for (int b = 0; b < players_; ++b) {
            for (int a = 0; a < b; ++a) {
                pair_weight_(a, b) = 2 * expected_information(variables_[a] - variables_[b],
                                                              contrast(covariance_, a, b));
            }
        }
    }

    std::pair<int, int> best_pairing() const {
        std::pair best{0, 1};
        double best_gain = 0;
        for (int b = 0; b < players_; ++b) {
            for (int a = 0; a < b; ++a) {
                // Rounding, which differs between machines, must not decide a tie.
                if (const double gain = contrast(gain_, a, b) * update_factor(a, b);
                    gain > best_gain * (1 + 1e-6)) {
                    best = {a, b};
                    best_gain = gain;
                }
            }
        }
        return best;
    }

    /// Updates C and G as if an opening pair between `a` and `b` had been played.
    void add_pair(int a, int b) {
        const double factor = update_factor(a, b);
        const Eigen::VectorXd u = covariance_.col(a) - covariance_.col(b);
        const Eigen::VectorXd v = gain_.col(a) - gain_.col(b);
        const Eigen::VectorXd w = factor * (factor * contrast(gain_, a, b) * u - v);
        gain_.noalias() += u * w.transpose();
        gain_.noalias() -= v * (factor * u).transpose();
        covariance_.noalias() -= u * (factor * u).transpose();
    }

private:
    Information information_so_far(const Tally& tally) const {
        Information information;
        information.stiffness.assign(variables_.size(), 1 / (prior_deviation * prior_deviation));
        for (const Matchup& matchup : tally.matchups) {
            const double chance = logistic(variables_[matchup.first] - variables_[matchup.second]);
            information.links.push_back(
                {matchup.first, matchup.second, matchup.games * chance * (1 - chance)});
        }
        return information;
    }

    /// Returns w / (1 + w d'Cd), the factor of the Sherman-Morrison update of C for one opening
    /// pair.
    double update_factor(int a, int b) const {
        return pair_weight_(a, b) / (1 + pair_weight_(a, b) * contrast(covariance_, a, b));
    }

    int players_;
    std::vector<double> variables_;
    Eigen::MatrixXd covariance_;
    Eigen::MatrixXd gain_;
    Eigen::MatrixXd pair_weight_;
};

} // namespace

double expected_information(double lead, double variance) {
    const double damping = 1 / std::sqrt(1 + std::numbers::pi / 8 * variance);
    const double chance = logistic(damping * lead);
    return damping * chance * (1 - chance);
}

std::vector<std::pair<int, int>> choose_pairings(const Tally& tally, int count) {
    GreedyDesign design(tally);
    std::vector<std::pair<int, int>> pairings;
    while (std::ssize(pairings) < count) {
        const auto [a, b] = pairings.emplace_back(design.best_pairing());
        design.add_pair(a, b);
    }
    return pairings;
}

double neighbour_precision(const Tally& tally) {
    const Fit fit = fit_ratings(tally);
    if (fit.groups > 1) {
        return std::numeric_limits<double>::infinity();
    }
    const std::vector<int> ranking = ranking_of(fit);
    double widest = 0;
    for (std::size_t rank = 1; rank < ranking.size(); ++rank) {
        const std::optional<Estimate> gap = fit.difference(ranking[rank - 1], ranking[rank]);
        widest = is_settled(gap) ? widest : std::max(widest, errors_in_margin * gap->se);
    }
    return widest;
}

} // namespace hexarena
