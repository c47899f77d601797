#include "lib/ratings/stats/dense_matrix.hpp"

#include <algorithm>
#include <utility>

#include <Eigen/Cholesky>

#include "lib/base/core/error.hpp"
#include "lib/base/core/thread_pool.hpp"
#include "lib/ratings/stats/eigen_view.hpp"

namespace hexarena {
namespace {

using Eigen::Index;
using MatrixView = Eigen::Ref<Eigen::MatrixXd>;

constexpr Index band_height = 64;

/// From this size on, two threads invert the factor.
constexpr Index least_size_for_two_threads = 1000;

/// Some rows of the Cholesky factor, from their first column that is not zero to the diagonal.
struct Band {
    Index top = 0;
    Index left = 0;
    Eigen::MatrixXd rows;
};

/// Extends the Cholesky factor, which overwrites `l`, by `height` rows. Leading columns that are
/// zero in those rows stay zero in the factor, so they are skipped. Eigen has no banded Cholesky
/// factorisation, and its dense `LLT` takes 4.2 times as long for 2,000 players.
Band factor_band(MatrixView l, Index top, Index height) {
    Index left = 0;
    while (left < top && l.col(left).segment(top, height).isZero(0)) {
        ++left;
    }
    const Index width = top - left;
    auto side = l.block(top, left, height, width);
    auto corner = l.block(top, top, height, height);
    if (width > 0) {
        l.block(left, left, width, width)
            .transpose()
            .triangularView<Eigen::Upper>()
            .solveInPlace<Eigen::OnTheRight>(side);
        corner.noalias() -= side * side.transpose();
    }
    const Eigen::LLT<Eigen::MatrixXd> cholesky(corner);
    if (cholesky.info() != Eigen::Success) {
        throw Error("the ratings are too extreme to compute; check the anchors and the prior");
    }
    corner = cholesky.matrixLLT();
    return {top, left, l.block(top, left, height, width + height)};
}

/// Writes the columns from `begin` to `end` of the factor's inverse. They do not depend on the
/// others. Neither bound may lie within a band.
void invert_columns(std::span<const Band> bands, MatrixView z, Index begin, Index end) {
    z.middleCols(begin, end - begin).setZero();
    for (const auto& [top, left, rows] : bands) {
        if (top < begin) {
            continue;
        }
        const Index height = rows.rows();
        auto z_rows = z.block(top, begin, height, std::min(end, top + height) - begin);
        for (Index from = std::max(left, begin); from < top; from += 2 * band_height) {
            const Index depth = std::min(2 * band_height, top - from);
            const Index columns = std::min(end, from + depth) - begin;
            z_rows.leftCols(columns).noalias() -=
                rows.middleCols(from - left, depth) * z.block(from, begin, depth, columns);
        }
        if (top < end) {
            z_rows.rightCols(height).setIdentity();
        }
        rows.rightCols(height).triangularView<Eigen::Lower>().solveInPlace(z_rows);
    }
}

} // namespace

double dot(std::span<const double> a, std::span<const double> b) {
    return as_eigen(a).dot(as_eigen(b));
}

void add_scaled(std::span<double> sum, double factor, std::span<const double> term) {
    as_eigen(sum) += factor * as_eigen(term);
}

DenseMatrix inverse_factor(DenseMatrix matrix) {
    auto values = as_eigen(matrix);
    const Index size = values.rows();
    std::vector<Band> bands;
    for (Index top = 0; top < size - 1; top += band_height) {
        bands.push_back(factor_band(values, top, std::min(band_height, size - 1 - top)));
    }
    bands.push_back(factor_band(values, size - 1, 1));
    if (size < least_size_for_two_threads) {
        invert_columns(bands, values, 0, size);
        return matrix;
    }
    // The first three tenths of a triangle's columns hold half of it.
    const Index middle = bands[bands.size() * 3 / 10].top;
    run_both(
        true, [&] { invert_columns(bands, values, 0, middle); },
        [&] { invert_columns(bands, values, middle, size); });
    return matrix;
}

DenseMatrix gram(const DenseMatrix& z) {
    DenseMatrix product(z.columns(), z.columns());
    // These dot products use both the symmetry and the zeros. Eigen's triangular product takes 1.5
    // times as long for 2,000 players.
    for (std::size_t i = 0; i < z.columns(); ++i) {
        for (std::size_t j = 0; j <= i; ++j) {
            product(i, j) = product(j, i) = dot(z.column(i).subspan(i), z.column(j).subspan(i));
        }
    }
    return product;
}

// Eigen's `ConjugateGradient` is about as fast, but changes results. It stops on the Euclidean norm
// of the residual, which moved ratings by up to 104 Elo in 200 random pools. With the system
// transformed to use our norm, it still rounds differently. Adaptive pairing ranks tied players by
// the last bits of their ratings, so 461 of 1,000 simulated tournaments were paired differently.
std::vector<double> solve_by_conjugate_gradients(const LinearMap& matrix,
                                                 const LinearMap& preconditioner,
                                                 std::vector<double> b, double tolerance,
                                                 int most_steps) {
    std::vector<double>& residual = b;
    std::vector<double> solution(b.size());
    std::vector<double> product(b.size());
    std::vector<double> direction(b.size());
    preconditioner(residual, direction);
    double error = dot(residual, direction);
    const double goal = error * tolerance * tolerance;
    for (int step = 0; step < most_steps && error > goal; ++step) {
        matrix(direction, product);
        const double length = error / dot(direction, product);
        add_scaled(solution, length, direction);
        add_scaled(residual, -length, product);
        preconditioner(residual, product);
        const double previous = std::exchange(error, dot(residual, product));
        as_eigen(direction) = as_eigen(product) + error / previous * as_eigen(direction);
    }
    return solution;
}

} // namespace hexarena
