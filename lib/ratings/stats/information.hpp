#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "lib/ratings/stats/dense_matrix.hpp"

namespace hexarena {

/// The Fisher information, `weight`, that the games of one matchup give about the first seat's
/// lead.
struct Link {
    int first = 0;
    int second = 0;
    double weight = 0;
    bool has_seats = true;
};

/// The sparse Fisher information matrix. Its variables are the players' strengths followed by the
/// first-seat advantage. Each link adds weight * x x', where the vector x is 1 at the link's first
/// player and, if it has seats, at the advantage, and -1 at its second player.
struct Information {
    std::vector<Link> links;
    std::vector<double>
        prior_precisions; ///< One for each variable. They are added to the diagonal.

    std::size_t size() const { return prior_precisions.size(); }

    /// Returns the diagonal of the matrix without `prior_precisions`.
    std::vector<double> link_diagonal() const;

    /// Writes the product of the matrix and `vector` to `product`. Both have `size()` entries.
    void multiply(std::span<const double> vector, std::span<double> product) const;

    /// Returns the lower triangle of the matrix, with each block of 2^`shift` consecutive players
    /// merged into one variable.
    DenseMatrix dense(int shift = 0) const;
};

/// Solves `information * x = b` by conjugate gradients with a two-level preconditioner: the inverse
/// diagonal, plus an exact solution for blocks of consecutive players. The blocks speed up
/// convergence when players meet only opponents of similar rank. In a small pool each block is one
/// player, so the first iteration gives the solution.
class ConjugateGradients {
public:
    /// `information` must outlive the solver, and its weights may change between solutions. Throws
    /// `Error` if the preconditioner is singular.
    explicit ConjugateGradients(const Information& information);

    /// Returns x once the preconditioned norm of the residual has shrunk by the factor `tolerance`,
    /// or after 5,000 iterations.
    std::vector<double> solve(std::vector<double> b, double tolerance) const;

private:
    void precondition(std::span<const double> residual, std::span<double> correction) const;

    const Information* information_;
    int shift_ = 0;
    std::vector<double> diagonal_;
    DenseMatrix coarse_factor_;
};

/// Adds the terms of the matchups from `begin` up to, but not including, `end` to `sums`.
using AddTerms = std::function<void(std::size_t begin, std::size_t end, std::span<double> sums)>;

/// Adds the terms of `count` matchups to `sums`. Very many are added in two halves at the same
/// time. The halves are the same on every machine, and so is the rounding.
void add_in_halves(std::size_t count, std::span<double> sums, const AddTerms& add);

} // namespace hexarena
