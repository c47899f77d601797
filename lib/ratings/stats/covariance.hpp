#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "lib/ratings/stats/dense_matrix.hpp"
#include "lib/ratings/stats/information.hpp"
#include "lib/ratings/stats/tally.hpp"

namespace hexarena {

/// The variance of the results of opening pairs, less the variance that independent games would
/// have. An unbalanced opening tends to give each player one win. That makes the excess negative
/// for the players' scores, and positive for the first seat's score.
struct PairSpread {
    std::vector<Link> between_players; ///< The excess variance of each pairing's score.
    double of_advantage = 0;           ///< The excess variance of the first seat's score.

    /// Treats the excess variances as a matrix over the variables, and adds its product with
    /// `vector` to `sum`.
    void add_product(std::span<const double> vector, std::span<double> sum) const;
};

/// Estimates the correlation within pairs from the residuals at the fitted `variables`, of which
/// `fitted` were free parameters. Each pairing's estimate is shrunk towards that of all pairings,
/// and that one towards independent games, so that a few pairs have little effect.
PairSpread measure_pair_spread(const Tally& tally, std::span<const double> variables, int fitted);

/// The variables of one group of connected players: those from `begin` up to, but not including,
/// `end`.
struct GroupSpan {
    std::size_t begin = 0;
    std::size_t end = 0;
    bool floats = true;  ///< The group has no anchor, so the level of its ratings is arbitrary.
    bool centred = true; ///< Standard errors are relative to the group's mean rating.
};

/// The covariance matrix of the fitted variables, in logits. It is stored as factors, and an entry
/// is computed only when it is asked for.
class Covariance {
public:
    Covariance() = default;

    /// Returns the inverse of the information matrix. Memory grows with the square of the number of
    /// players. Like `paired` and `sampled`, it throws `Error` if the matrix is singular.
    static Covariance exact(const Information& information, std::span<const GroupSpan> groups);

    /// Returns the sandwich estimate, which allows for the correlation within opening pairs.
    static Covariance paired(const Information& information, const PairSpread& spread,
                             std::span<const GroupSpan> groups);

    /// Returns an approximation for large pools. The part of each variance that would remain if all
    /// other ratings were known is exact, and the rest is estimated by seeded simulation.
    static Covariance sampled(const Information& information, std::span<const GroupSpan> groups);

    /// Takes the matrix itself.
    static Covariance from_matrix(DenseMatrix matrix);

    /// Takes an approximation like that of `sampled`. Each row of `samples` is a simulated error,
    /// divided by the square root of their number, and `conditional` has the exact parts.
    static Covariance from_samples(DenseMatrix samples, std::vector<double> conditional);

    double variance(std::size_t variable) const;
    double variance_of_difference(std::size_t a, std::size_t b) const;

    /// Returns the expected relative error of the least accurate standard error, or 0 if the
    /// covariance was not sampled.
    double sampling_error() const;

private:
    const DenseMatrix& right() const { return right_.rows() > 0 ? right_ : left_; }

    // Entry (a, b) is the dot product of column a of `left_` and column b of `right()`, plus
    // `conditional_[a]` on the diagonal.
    DenseMatrix left_;
    DenseMatrix right_;
    std::vector<double> conditional_;
    std::size_t samples_ = 0;
};

} // namespace hexarena
