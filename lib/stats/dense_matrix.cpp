#include "lib/stats/dense_matrix.hpp"

#include <algorithm>

#include <Eigen/Cholesky>

#include "lib/core/error.hpp"
#include "lib/stats/eigen_view.hpp"

namespace hexarena {
namespace {

using Eigen::Index;
using MatrixView = Eigen::Ref<Eigen::MatrixXd>;

constexpr Index band_height = 64;

/// Extends the Cholesky factor, which overwrites `l`, and its inverse `z` by `height` rows. Leading
/// columns that are zero in those rows stay zero in the factor, so they are skipped. Eigen has no
/// banded Cholesky factorisation, and its dense `LLT` takes 4.2 times as long for 2,000 players.
void factor_band(MatrixView l, MatrixView z, Index top, Index height) {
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

    auto z_rows = z.block(top, 0, height, top + height);
    for (Index from = left; from < top; from += 2 * band_height) {
        const Index depth = std::min(2 * band_height, top - from);
        z_rows.leftCols(from + depth).noalias() -=
            l.block(top, from, height, depth) * z.block(from, 0, depth, from + depth);
    }
    z_rows.rightCols(height).setIdentity();
    corner.triangularView<Eigen::Lower>().solveInPlace(z_rows);
}

} // namespace

double dot(std::span<const double> a, std::span<const double> b) {
    return as_eigen(a).dot(as_eigen(b));
}

void add_scaled(std::span<double> sum, double factor, std::span<const double> term) {
    as_eigen(sum) += factor * as_eigen(term);
}

DenseMatrix inverse_factor(DenseMatrix matrix) {
    DenseMatrix inverse(matrix.rows(), matrix.rows());
    auto l = as_eigen(matrix);
    auto z = as_eigen(inverse);
    const Index last = l.rows() - 1;
    for (Index top = 0; top < last; top += band_height) {
        factor_band(l, z, top, std::min(band_height, last - top));
    }
    factor_band(l, z, last, 1);
    return inverse;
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

} // namespace hexarena
