#pragma once

#include <vector>

namespace hexarena {

/// An electrical network between a source at one volt and a sink at zero volts. In Shannon's model
/// of Hex, its conductance measures how well two sides are connected, and the current through a
/// cell measures the cell's importance.
template <typename Real>
class Circuit {
public:
    /// Removes all wires and sets the number of nodes. No wire may join nodes whose numbers differ
    /// by more than `bandwidth`.
    void reset(int nodes, int bandwidth);

    /// These add a wire between two nodes, or between a node and the source or the sink.
    void join(int a, int b, Real conductance);
    void join_source(int node, Real conductance);
    void join_sink(int node, Real conductance);

    /// Computes the voltages and currents, and returns the conductance from source to sink. Call it
    /// once after each `reset`.
    Real solve();

    /// Returns the current through each node, as computed by `solve`.
    const std::vector<Real>& currents() const { return currents_; }

private:
    struct Wire {
        int a;
        int b;
        Real conductance;
    };

    /// Returns a row of the banded matrix, starting at its diagonal entry.
    Real* row(int node) { return &matrix_[node * (bandwidth_ + 1)]; }
    void find_voltages();

    int nodes_ = 0;
    int bandwidth_ = 0;
    std::vector<Wire> wires_; ///< The source and the sink are the two nodes after the last.
    std::vector<Real> matrix_;
    std::vector<Real> voltages_;
    std::vector<Real> currents_;
};

extern template class Circuit<float>;
extern template class Circuit<double>;

} // namespace hexarena
