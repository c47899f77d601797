#include "lib/ratings/stats/adaptive.hpp"

#include <algorithm>
#include <iterator>
#include <limits>
#include <numbers>
#include <numeric>

#include "lib/base/core/random.hpp"
#include "lib/ratings/stats/eigen_view.hpp"
#include "lib/ratings/stats/posterior.hpp"

namespace hexarena {
namespace {

/// The prior standard deviation of a player's strength, in logits.
constexpr double prior_deviation = 600 / elo_per_logit;
/// A settled gap keeps a little weight, so that there is a best pairing when all are settled.
constexpr double settled_weight = 1e-3;

bool is_settled(const std::optional<Estimate>& gap) {
    return gap && gap->elo - errors_in_margin * gap->se > settled_gap;
}

/// In logits.
double fitted_lead(const Fit& fit, int a, int b) {
    return (fit.ratings[a].elo - fit.ratings[b].elo) / elo_per_logit;
}

/// Rounding, which differs between machines, must not decide a tie.
bool is_clearly_more(double gain, double other) {
    return gain > other * (1 + 1e-6);
}

/// Returns d'Md, where the vector d is 1 at `a`, -1 at `b` and 0 elsewhere.
double contrast(const Eigen::MatrixXd& matrix, int a, int b) {
    return matrix(a, a) + matrix(b, b) - 2 * matrix(a, b);
}

/// A greedy optimal experimental design. Let C be the covariance, W the sum of dd' over the
/// contrasts d between neighbours in the ranking, and G = C W C. Then games with information w
/// about a contrast d reduce the neighbours' summed variance by w d'Gd / (1 + w d'Cd).
///
/// It pairs the players of one section of the ranking, and takes the other ratings as known.
class GreedyDesign {
public:
    /// `section` holds the players, best first.
    GreedyDesign(const Tally& tally, const Fit& fit, std::span<const int> section)
        : members_(section.begin(), section.end()), players_(static_cast<int>(section.size())) {
        std::ranges::sort(members_);
        std::vector places(tally.players, outside);
        for (int place = 0; place < players_; ++place) {
            places[members_[place]] = place;
        }
        const DenseMatrix covariance =
            gram(inverse_factor(information_so_far(tally, fit, places).dense()));
        covariance_ = as_eigen(covariance);

        gain_.setZero(covariance_.rows(), covariance_.cols());
        for (int rank = 1; rank < players_; ++rank) {
            const auto [a, b] = std::pair(section[rank - 1], section[rank]);
            const Eigen::VectorXd column = covariance_.col(places[a]) - covariance_.col(places[b]);
            const double weight = is_settled(fit.difference(a, b)) ? settled_weight : 1;
            gain_.noalias() += column * (weight * column).transpose();
        }
        pair_weight_.setZero(players_, players_);
        for (int b = 0; b < players_; ++b) {
            for (int a = 0; a < b; ++a) {
                pair_weight_(a, b) =
                    2 * expected_information(fitted_lead(fit, members_[a], members_[b]),
                                             contrast(covariance_, a, b));
            }
        }
        find_best_pairing();
    }

    /// By how much the best pairing reduces the summed variance.
    double best_gain() const { return best_gain_; }

    /// Returns the players of the best pairing, and goes on as if they had played an opening pair.
    std::pair<int, int> take_best_pairing() {
        const auto [a, b] = best_;
        add_pair(a, b);
        find_best_pairing();
        return {members_[a], members_[b]};
    }

private:
    static constexpr int outside = -1;

    void find_best_pairing() {
        best_ = {0, 1};
        best_gain_ = 0;
        for (int b = 0; b < players_; ++b) {
            for (int a = 0; a < b; ++a) {
                if (const double gain = contrast(gain_, a, b) * update_factor(a, b);
                    is_clearly_more(gain, best_gain_)) {
                    best_ = {a, b};
                    best_gain_ = gain;
                }
            }
        }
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

    Information information_so_far(const Tally& tally, const Fit& fit,
                                   const std::vector<int>& places) const {
        Information information;
        information.prior_precisions.assign(players_ + 1, 1 / (prior_deviation * prior_deviation));
        for (const Matchup& matchup : tally.matchups) {
            const auto [first, second] = std::pair(places[matchup.first], places[matchup.second]);
            if (first == outside && second == outside) {
                continue;
            }
            const double chance = logistic(fitted_lead(fit, matchup.first, matchup.second));
            const double weight = matchup.games * chance * (1 - chance);
            if (first == outside || second == outside) {
                information.prior_precisions[std::max(first, second)] += weight;
            } else {
                information.links.push_back({first, second, weight});
            }
        }
        return information;
    }

    /// Returns w / (1 + w d'Cd), the factor of the Sherman-Morrison update of C for one opening
    /// pair.
    double update_factor(int a, int b) const {
        return pair_weight_(a, b) / (1 + pair_weight_(a, b) * contrast(covariance_, a, b));
    }

    std::vector<int> members_; ///< The player at each place of the matrices.
    int players_;
    std::pair<int, int> best_;
    double best_gain_ = 0;
    Eigen::MatrixXd covariance_;
    Eigen::MatrixXd gain_;
    Eigen::MatrixXd pair_weight_;
};

/// Consecutive sections share a player, so that each gap between neighbours lies in one. Their ends
/// move from batch to batch, so that all neighbours can meet.
std::vector<GreedyDesign> design_sections(const Tally& tally, const Fit& fit) {
    constexpr std::size_t section_size = 100;
    const std::vector<int> ranking = ranking_of(fit);
    Random random(tally.matchups.size());
    std::vector<GreedyDesign> sections;
    for (std::span<const int> rest = ranking; rest.size() > 1;) {
        const bool is_last =
            rest.size() <= (sections.empty() ? 2 * section_size : 3 * section_size / 2);
        const std::size_t usual =
            sections.empty() ? section_size / 2 + random.below(section_size) : section_size;
        const std::size_t size = is_last ? rest.size() : usual;
        sections.emplace_back(tally, fit, rest.first(size));
        rest = rest.subspan(size - 1);
    }
    return sections;
}

} // namespace

std::vector<int> ranking_of(const Fit& fit) {
    std::vector<int> ranking(fit.ratings.size());
    std::iota(ranking.begin(), ranking.end(), 0);
    std::ranges::stable_sort(ranking, std::greater(),
                             [&](int player) { return fit.ratings[player].elo; });
    return ranking;
}

double expected_information(double lead, double variance) {
    const double damping = 1 / std::sqrt(1 + std::numbers::pi / 8 * variance);
    const double chance = logistic(damping * lead);
    return damping * chance * (1 - chance);
}

std::vector<std::pair<int, int>> choose_pairings(const Tally& tally, const Fit& fit, int count) {
    std::vector<GreedyDesign> sections = design_sections(tally, fit);
    std::vector<std::pair<int, int>> pairings;
    while (std::ssize(pairings) < count) {
        GreedyDesign* best = &sections.front();
        for (GreedyDesign& section : sections) {
            best = is_clearly_more(section.best_gain(), best->best_gain()) ? &section : best;
        }
        pairings.push_back(best->take_best_pairing());
    }
    return pairings;
}

double neighbour_precision(const Fit& fit) {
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
