#pragma once

// Views through which Eigen computes on this module's vectors and matrices, without copying them.
// Only source files of lib/ratings/stats may include this header, because Eigen is a private
// dependency.

#include <iterator>
#include <span>
#include <vector>

#include <Eigen/Core>

#include "lib/ratings/stats/dense_matrix.hpp"

namespace hexarena {

inline Eigen::Map<const Eigen::VectorXd> as_eigen(std::span<const double> values) {
    return {values.data(), std::ssize(values)};
}

inline Eigen::Map<Eigen::VectorXd> as_eigen(std::span<double> values) {
    return {values.data(), std::ssize(values)};
}

inline Eigen::Map<Eigen::VectorXd> as_eigen(std::vector<double>& values) {
    return {values.data(), std::ssize(values)};
}

inline Eigen::Map<const Eigen::MatrixXd> as_eigen(const DenseMatrix& matrix) {
    return {matrix.column(0).data(), static_cast<Eigen::Index>(matrix.rows()),
            static_cast<Eigen::Index>(matrix.columns())};
}

inline Eigen::Map<Eigen::MatrixXd> as_eigen(DenseMatrix& matrix) {
    return {matrix.column(0).data(), static_cast<Eigen::Index>(matrix.rows()),
            static_cast<Eigen::Index>(matrix.columns())};
}

} // namespace hexarena
