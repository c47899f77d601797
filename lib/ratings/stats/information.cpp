#include "lib/ratings/stats/information.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "lib/base/core/thread_pool.hpp"
#include "lib/ratings/stats/player_sums.hpp"
#include "lib/ratings/stats/tally.hpp"

namespace hexarena {
namespace {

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
    for (PlayerSums sums(product); const auto& [first, second, weight] : links) {
        const double term = weight * (vector[first] - vector[second] + advantage);
        sums.transfer(first, second, term);
        total += term;
    }
    product.back() += total;
}

} // namespace

std::vector<double> Information::link_diagonal() const {
    std::vector<double> diagonal(size());
    double total = 0;
    for (PlayerSums sums(diagonal); const Link& link : links) {
        sums.add_to_both(link.first, link.second, link.weight);
        total += link.weight;
    }
    diagonal.back() = total;
    return diagonal;
}

void Information::multiply(std::span<const double> vector, std::span<double> product) const {
    std::ranges::transform(stiffness, vector, product.begin(), std::multiplies());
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
        matrix(block, block) += stiffness[variable];
    }
    double total = matrix(last, last);
    for (const auto& [first, second, weight] : links) {
        const int a = first >> shift;
        const int b = second >> shift;
        total += weight;
        if (a != b) {
            matrix(a, a) += weight;
            matrix(b, b) += weight;
            matrix(std::max(a, b), std::min(a, b)) -= weight;
            matrix(last, a) += weight;
            matrix(last, b) -= weight;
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
    add_scaled(diagonal_, 1, information.stiffness);
}

std::vector<double> ConjugateGradients::precondition(std::span<const double> residual) const {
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
    std::vector<double> correction(size);
    for (std::size_t variable = 0; variable < size; ++variable) {
        correction[variable] = coarse[block_of(variable, size, shift_)] +
                               (shift_ > 0 ? residual[variable] / diagonal_[variable] : 0);
    }
    return correction;
}

// Eigen's `ConjugateGradient` is about as fast, but changes results. It stops on the Euclidean norm
// of the residual, which moved ratings by up to 104 Elo in 200 random pools. With the system
// transformed to use our norm, it still rounds differently. Adaptive pairing ranks tied players by
// the last bits of their ratings, so 461 of 1,000 simulated tournaments were paired differently.
std::vector<double> ConjugateGradients::solve(std::vector<double> b, double tolerance) const {
    std::vector<double>& residual = b;
    std::vector<double> solution(b.size());
    std::vector<double> product(b.size());
    std::vector<double> direction = precondition(residual);
    double error = dot(residual, direction);
    const double goal = error * tolerance * tolerance;
    for (int step = 0; step < most_solver_steps && error > goal; ++step) {
        information_->multiply(direction, product);
        const double length = error / dot(direction, product);
        add_scaled(solution, length, direction);
        add_scaled(residual, -length, product);
        std::vector<double> next = precondition(residual);
        const double next_error = dot(residual, next);
        add_scaled(next, next_error / error, direction);
        direction = std::move(next);
        error = next_error;
    }
    return solution;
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
