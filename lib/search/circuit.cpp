#include "lib/search/circuit.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace hexarena {

template <typename Real>
void Circuit<Real>::reset(int nodes, int bandwidth) {
    nodes_ = nodes;
    bandwidth_ = bandwidth;
    wires_.clear();
    matrix_.assign(nodes * (bandwidth + 1), 0);
    voltages_.assign(nodes + 2, 0);
    voltages_[nodes] = 1;
    // A small conductance to ground keeps the matrix invertible when a node reaches neither the
    // source nor the sink.
    constexpr Real leak = 1e-9F + 1000 * std::numeric_limits<Real>::epsilon();
    for (int node = 0; node < nodes; ++node) {
        row(node)[0] = leak;
    }
}

template <typename Real>
void Circuit<Real>::join(int a, int b, Real conductance) {
    wires_.push_back({a, b, conductance});
    row(a)[0] += conductance;
    row(b)[0] += conductance;
    row(std::min(a, b))[std::abs(a - b)] -= conductance;
}

template <typename Real>
void Circuit<Real>::join_source(int node, Real conductance) {
    wires_.push_back({node, nodes_, conductance});
    row(node)[0] += conductance;
    voltages_[node] += conductance;
}

template <typename Real>
void Circuit<Real>::join_sink(int node, Real conductance) {
    wires_.push_back({node, nodes_ + 1, conductance});
    row(node)[0] += conductance;
}

template <typename Real>
Real Circuit<Real>::solve() {
    find_voltages();
    currents_.assign(nodes_ + 2, 0);
    for (const auto& [a, b, conductance] : wires_) {
        const Real half = std::abs(voltages_[a] - voltages_[b]) * conductance / 2;
        currents_[a] += half;
        currents_[b] += half;
    }
    const Real into_sink = 2 * currents_.back();
    currents_.resize(nodes_);
    return into_sink;
}

/// Gaussian elimination within the band. The matrix is symmetric and diagonally dominant, so only
/// half of it is stored and no pivoting is needed. Eigen is not used because its rounding depends
/// on the processor's vector width. These results order the solver's moves, and adjudication must
/// give the same answer on every machine.
template <typename Real>
void Circuit<Real>::find_voltages() {
    for (int node = 0; node < nodes_; ++node) {
        const Real* pivot = row(node);
        const int reach = std::min(bandwidth_, nodes_ - 1 - node);
        for (int step = 1; step <= reach; ++step) {
            if (pivot[step] == 0) {
                continue;
            }
            const Real factor = pivot[step] / pivot[0];
            Real* target = row(node + step);
            for (int column = step; column <= reach; ++column) {
                target[column - step] -= factor * pivot[column];
            }
            voltages_[node + step] -= factor * voltages_[node];
        }
    }
    for (int node = nodes_ - 1; node >= 0; --node) {
        const Real* pivot = row(node);
        for (int step = std::min(bandwidth_, nodes_ - 1 - node); step > 0; --step) {
            voltages_[node] -= pivot[step] * voltages_[node + step];
        }
        voltages_[node] /= pivot[0];
    }
}

template class Circuit<float>;
template class Circuit<double>;

} // namespace hexarena
