#pragma once

#include <vector>

namespace hexarena {

/// A network of conductors between a source at one volt and a sink at none: Shannon's measure of
/// how well two sides are connected, and of which cells matter.
template <typename Real>
class Circuit {
public:
    /// Starts afresh. No wire may join nodes whose numbers differ by more than `bandwidth`.
    void reset(int nodes, int bandwidth);

    void join(int a, int b, Real conductance);
    void join_source(int node, Real conductance);
    void join_sink(int node, Real conductance);

    /// Finds the voltages, and returns the conductance from source to sink.
    Real solve();

    /// After `solve`: the current through each node.
    const std::vector<Real>& currents() const { return currents_; }

private:
    struct Wire {
        int a;
        int b;
        Real conductance;
    };

    /// The entries from the diagonal rightwards.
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
