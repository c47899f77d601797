#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "lib/stats/dense_matrix.hpp"
#include "lib/stats/information.hpp"
#include "lib/stats/tally.hpp"

namespace hexarena {

/// How much more the results of opening pairs vary than independent games would. A lopsided
/// opening gives each player one win, which steadies their difference, so that its excess is
/// negative, and unsteadies the first seat's total.
struct PairSpread {
    std::vector<Link> between_players; ///< The excess variance of each pairing's score.
    double of_advantage = 0;           ///< The excess variance of the first seat's score.

    /// Adds the product of this, as a matrix over the variables, and `vector`.
    void add_product(std::span<const double> vector, std::span<double> sum) const;
};

/// Measures the spread about the fitted `variables`, of which `fitted` were free. A pairing with
/// few pairs borrows from the others, and few pairs in all count as nearly independent games.
PairSpread measure_pair_spread(const Tally& tally, std::span<const double> variables, int fitted);

/// The variables from `begin` to before `end` that make up a group.
struct GroupSpan {
    std::size_t begin = 0;
    std::size_t end = 0;
    bool floats = true;  ///< No anchor holds it, so its one spring only picks a level.
    bool centred = true; ///< Its errors are relative to its mean.
};

/// The covariance of the variables, in logits. It is kept in factors, of which only the entries
/// asked for are multiplied out.
class Covariance {
public:
    Covariance() = default;

    /// The inverse of the information, in memory that grows with the square of the players.
    static Covariance exact(const Information& information, std::span<const GroupSpan> groups);

    /// The sandwich estimate, for games that came in opening pairs.
    static Covariance paired(const Information& information, const PairSpread& spread,
                             std::span<const GroupSpan> groups);

    /// For a large pool: exact in the part of each variance that would remain if all other ratings
    /// were known, and from seeded simulations in the rest.
    static Covariance sampled(const Information& information, std::span<const GroupSpan> groups);

    double variance(std::size_t variable) const;
    double variance_of_difference(std::size_t a, std::size_t b) const;

    /// The expected relative error of the worst player's standard error; 0 unless sampled.
    double sampling_error() const;

private:
    const DenseMatrix& right() const { return right_.rows() > 0 ? right_ : left_; }

    // Entry (a, b) is column a of `left_` times column b of `right()`, plus `own_` if a is b.
    DenseMatrix left_;
    DenseMatrix right_;
    std::vector<double> own_;
    std::size_t samples_ = 0;
};

} // namespace hexarena
