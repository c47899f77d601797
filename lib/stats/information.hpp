#pragma once

#include <span>
#include <vector>

#include "lib/stats/dense_matrix.hpp"

namespace hexarena {

/// How much some games tell about the first seat's lead.
struct Link {
    int first = 0;
    int second = 0;
    double weight = 0;
};

/// The sparse Fisher information about the variables, which are the players' strengths and, last,
/// the first-seat advantage. A link adds weight x x', where x is 1 at its first player and at the
/// advantage and -1 at its second player.
struct Information {
    std::vector<Link> links;
    std::vector<double> stiffness; ///< Added to the diagonal; one entry for each variable.

    std::size_t size() const { return stiffness.size(); }

    /// The diagonal without the stiffness.
    std::vector<double> link_diagonal() const;

    void multiply(std::span<const double> vector, std::span<double> product) const;

    /// The lower triangle, with each run of 2^`shift` players merged into one variable.
    DenseMatrix dense(int shift = 0) const;
};

/// Solves `information * x = b` by conjugate gradients. The preconditioner adds to the diagonal an
/// exact solution for runs of neighbouring players, which carries a correction across a long ladder
/// in one step. For a small pool each run is one player, and the first step is the answer.
class ConjugateGradients {
public:
    /// `information` must outlive the solver.
    explicit ConjugateGradients(const Information& information);

    /// Stops when the residual has shrunk by the factor `tolerance`.
    std::vector<double> solve(std::vector<double> b, double tolerance) const;

private:
    std::vector<double> precondition(std::span<const double> residual) const;

    const Information* information_;
    int shift_ = 0;
    std::vector<double> diagonal_;
    DenseMatrix coarse_factor_;
};

} // namespace hexarena
