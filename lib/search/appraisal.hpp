#pragma once

#include <algorithm>
#include <vector>

#include "lib/search/circuit.hpp"
#include "lib/search/h_search.hpp"

namespace hexarena {

/// Guesses that guide the solver and prove nothing: a circuit in which virtual connections conduct.
template <typename Set>
class Appraisal {
public:
    /// Returns the conductance between the sides, and adds each vertex's share of the current to
    /// its `importance`.
    float measure(const Network<Set>& network, const HSearch<Set>& connections,
                  std::vector<float>& importance) {
        const int first_side = network.vertex_count();
        int nodes = 0;
        node_of_.resize(connections.point_count());
        for (const int vertex : network.empty()) {
            node_of_[vertex] = nodes++;
        }
        for (int point = first_side + 2; point < connections.point_count(); ++point) {
            node_of_[point] = nodes++;
        }
        circuit_.reset(nodes, nodes - 1);
        for (const auto& bond : connections.bonds()) {
            const auto [low, high] = std::minmax(bond.a, bond.b);
            // Stones conduct better than empty cells.
            const float strength = low >= first_side ? 6 : high >= first_side ? 2 : 1;
            const float conductance = strength / (1 + 0.7F * bond.carrier_size);
            if (low == first_side || high == first_side) {
                circuit_.join_source(node_of_[low + high - first_side], conductance);
            } else if (low == first_side + 1 || high == first_side + 1) {
                circuit_.join_sink(node_of_[low + high - first_side - 1], conductance);
            } else {
                circuit_.join(node_of_[low], node_of_[high], conductance);
            }
        }
        const float conductance = circuit_.solve() + 0.01F;
        for (const int vertex : network.empty()) {
            importance[vertex] += circuit_.currents()[node_of_[vertex]] / conductance;
        }
        return conductance;
    }

private:
    std::vector<int> node_of_;
    Circuit<float> circuit_;
};

} // namespace hexarena
