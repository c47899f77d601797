#include "lib/ratings/stats/information.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "lib/base/core/thread_pool.hpp"
#include "lib/ratings/stats/tally.hpp"

namespace hexarena {
namespace {

/// Adds terms to the sums of both players of each matchup, with the rounding of plain `+=`. The
/// sums are complete once this object is gone.
///
/// Matchups are sorted by their lower player, whose sum is therefore held in a variable. Otherwise
/// every addition would wait for the one before it to pass through memory.
class PlayerSums {
public:
    /// `sums` must not be empty.
    explicit PlayerSums(std::span<double> sums) : sums_(sums), held_(sums[0]) {}
    PlayerSums(const PlayerSums&) = delete;
    PlayerSums& operator=(const PlayerSums&) = delete;
    ~PlayerSums() { sums_[holder_] = held_; }

    /// The two players must differ, here and in `transfer`.
    void add_to_both(int first, int second, double term) {
        hold(std::min(first, second));
        held_ += term;
        sums_[std::max(first, second)] += term;
    }

    /// Adds `term` for `first`, and subtracts it for `second`.
    void transfer(int first, int second, double term) {
        // There is no branch, since which of them is lower cannot be predicted.
        const double for_lower = term * std::copysign(1.0, second - first);
        hold(std::min(first, second));
        held_ += for_lower;
        sums_[std::max(first, second)] -= for_lower;
    }

private:
    void hold(int player) {
        if (player != holder_) [[unlikely]] {
            sums_[holder_] = held_;
            holder_ = player;
            held_ = sums_[player];
        }
    }

    std::span<double> sums_;
    int holder_ = 0;
    double held_;
};

constexpr int most_solver_steps = 5000;

/// Returns the block that holds `variable`, one of `size` variables. The advantage, which is the
/// last variable, has a block of its own.
std::size_t block_of(std::size_t variable, std::size_t size, int shift) {
    const std::size_t round_up = variable + 1 == size ? (std::size_t{1} << shift) - 1 : 0;
    return (variable + round_up) >> shift;
}

void add_link_product(std::span<const Link> links, std::span<const double> vector,
                      std::span<double> product) {
    const double advantage = vector.back();
    double total = 0;
    for (PlayerSums sums(product); const auto& [first, second, weight, has_seats] : links) {
        const double term = weight * (vector[first] - vector[second] + (has_seats ? advantage : 0));
        sums.transfer(first, second, term);
        total += has_seats ? term : 0;
    }
    product.back() += total;
}

} // namespace

std::vector<double> Information::link_diagonal() const {
    std::vector<double> diagonal(size());
    double total = 0;
    for (PlayerSums sums(diagonal); const Link& link : links) {
        sums.add_to_both(link.first, link.second, link.weight);
        total += link.has_seats ? link.weight : 0;
    }
    diagonal.back() = total;
    return diagonal;
}

void Information::multiply(std::span<const double> vector, std::span<double> product) const {
    std::ranges::transform(prior_precisions, vector, product.begin(), std::multiplies());
    add_in_halves(links.size(), product,
                  [&](std::size_t begin, std::size_t end, std::span<double> sums) {
                      add_link_product(std::span(links).subspan(begin, end - begin), vector, sums);
                  });
}

DenseMatrix Information::dense(int shift) const {
    const std::size_t last = block_of(size() - 1, size(), shift);
    DenseMatrix matrix(last + 1, last + 1);
    for (std::size_t variable = 0; variable < size(); ++variable) {
        const std::size_t block = block_of(variable, size(), shift);
        matrix(block, block) += prior_precisions[variable];
    }
    double total = matrix(last, last);
    for (const auto& [first, second, weight, has_seats] : links) {
        const int a = first >> shift;
        const int b = second >> shift;
        const double of_advantage = has_seats ? weight : 0;
        total += of_advantage;
        if (a != b) {
            matrix(a, a) += weight;
            matrix(b, b) += weight;
            matrix(std::max(a, b), std::min(a, b)) -= weight;
            matrix(last, a) += of_advantage;
            matrix(last, b) -= of_advantage;
        }
    }
    matrix(last, last) = total;
    return matrix;
}

ConjugateGradients::ConjugateGradients(const Information& information)
    : information_(&information) {
    const std::size_t most_blocks = std::clamp<std::size_t>(information.size() / 100, 150, 600);
    while ((information.size() >> shift_) > most_blocks) {
        ++shift_;
    }
    run_both(
        information.links.size() >= least_matchups_for_two_threads,
        [&] { coarse_factor_ = inverse_factor(information.dense(shift_)); },
        [&] { diagonal_ = information.link_diagonal(); });
    add_scaled(diagonal_, 1, information.prior_precisions);
}

void ConjugateGradients::precondition(std::span<const double> residual,
                                      std::span<double> correction) const {
    const std::size_t size = residual.size();
    std::vector<double> coarse(coarse_factor_.rows());
    for (std::size_t variable = 0; variable < size; ++variable) {
        coarse[block_of(variable, size, shift_)] += residual[variable];
    }
    std::vector<double> halfway(coarse.size());
    for (std::size_t block = 0; block < coarse.size(); ++block) {
        add_scaled(halfway, coarse[block], coarse_factor_.column(block));
    }
    for (std::size_t block = 0; block < coarse.size(); ++block) {
        coarse[block] = dot(coarse_factor_.column(block), halfway);
    }
    for (std::size_t variable = 0; variable < size; ++variable) {
        correction[variable] = coarse[block_of(variable, size, shift_)] +
                               (shift_ > 0 ? residual[variable] / diagonal_[variable] : 0);
    }
}

std::vector<double> ConjugateGradients::solve(std::vector<double> b, double tolerance) const {
    return solve_by_conjugate_gradients(std::bind_front(&Information::multiply, information_),
                                        std::bind_front(&ConjugateGradients::precondition, this),
                                        std::move(b), tolerance, most_solver_steps);
}

void add_in_halves(std::size_t count, std::span<double> sums, const AddTerms& add) {
    if (count < least_matchups_for_two_threads) {
        add(0, count, sums);
        return;
    }
    std::vector<double> rest(sums.size());
    run_both(true, [&] { add(0, count / 2, sums); }, [&] { add(count / 2, count, rest); });
    add_scaled(sums, 1, rest);
}

} // namespace hexarena
