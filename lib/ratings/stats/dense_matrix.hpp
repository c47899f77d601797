#pragma once

// Dense linear algebra for the rating fit. Eigen does the arithmetic, but this header does not
// include it, so programs that use the library do not need Eigen.

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

namespace hexarena {

/// Column-major storage for a matrix, initialised to zero.
class DenseMatrix {
public:
    DenseMatrix() = default;
    DenseMatrix(std::size_t rows, std::size_t columns)
        : rows_(rows), columns_(columns), values_(rows * columns) {}

    std::size_t rows() const { return rows_; }
    std::size_t columns() const { return columns_; }

    double& operator()(std::size_t row, std::size_t column) {
        return values_[column * rows_ + row];
    }
    double operator()(std::size_t row, std::size_t column) const {
        return values_[column * rows_ + row];
    }

    std::span<double> column(std::size_t index) { return {values_.data() + index * rows_, rows_}; }
    std::span<const double> column(std::size_t index) const {
        return {values_.data() + index * rows_, rows_};
    }

private:
    std::size_t rows_ = 0;
    std::size_t columns_ = 0;
    std::vector<double> values_;
};

/// Returns the dot product of two vectors of equal length.
double dot(std::span<const double> a, std::span<const double> b);

/// Adds `factor` times `term` to `sum`.
void add_scaled(std::span<double> sum, double factor, std::span<const double> term);

/// Takes the lower triangle of a symmetric, positive definite matrix, and returns the inverse Z of
/// its Cholesky factor, so that Z'Z is the inverse of the matrix. It is much faster if the matrix
/// is banded apart from its last row. Throws `Error` if the matrix is singular to working
/// precision.
DenseMatrix inverse_factor(DenseMatrix matrix);

/// Returns Z'Z for a lower triangular matrix Z.
DenseMatrix gram(const DenseMatrix& z);

/// Writes the product of a matrix and a vector.
using LinearMap =
    std::function<void(const std::vector<double>& vector, std::vector<double>& product)>;

/// Solves `matrix * x = b` by conjugate gradients. Returns x once the preconditioned norm of the
/// residual has shrunk by the factor `tolerance`, or after `most_steps`.
std::vector<double> solve_by_conjugate_gradients(const LinearMap& matrix,
                                                 const LinearMap& preconditioner,
                                                 std::vector<double> b, double tolerance,
                                                 int most_steps);

} // namespace hexarena
