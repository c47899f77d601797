#pragma once

// The dense linear algebra of the fit. Only its source file includes Eigen, which is slow to parse.

#include <span>
#include <vector>

namespace hexarena {

/// Starts as zeros, and is stored column by column.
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

double dot(std::span<const double> a, std::span<const double> b);

/// Adds `factor` times `term` to `sum`.
void add_scaled(std::span<double> sum, double factor, std::span<const double> term);

/// For a symmetric, positive definite matrix given by its lower triangle, the lower triangular Z
/// for which Z'Z is its inverse. Far quicker when the matrix is banded but for its last row.
/// Throws `Error` if it is singular to working precision.
DenseMatrix inverse_factor(DenseMatrix matrix);

/// Z'Z, for a lower triangular Z.
DenseMatrix gram(const DenseMatrix& z);

} // namespace hexarena
