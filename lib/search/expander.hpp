#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <vector>

#include "lib/game/rules/side.hpp"
#include "lib/search/budget.hpp"
#include "lib/search/circuit.hpp"
#include "lib/search/h_search.hpp"
#include "lib/search/inferior_cells.hpp"
#include "lib/search/position_graphs.hpp"
#include "lib/search/proof_table.hpp"

namespace hexarena {

/// Evaluates a position as an electrical circuit whose wires are virtual connections. The result
/// only orders the solver's search, and no proof depends on it.
template <typename Set>
class ResistanceHeuristic {
public:
    /// Returns the conductance between the sides, and adds each vertex's share of the current to
    /// its `importance`.
    float measure(const PositionGraphs<Set>& graphs, const HSearch<Set>& connections,
                  std::vector<float>& importance) {
        const int first_side = graphs.vertex_count();
        int nodes = 0;
        node_of_.resize(connections.point_count());
        for (const int vertex : graphs.empty()) {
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
        for (const int vertex : graphs.empty()) {
            importance[vertex] += circuit_.currents()[node_of_[vertex]] / conductance;
        }
        return conductance;
    }

private:
    std::vector<int> node_of_;
    Circuit<float> circuit_;
};

/// Expands nodes of the proof search by static analysis: virtual connections, the must-play region
/// and inferior cells.
template <typename Set>
class Expander {
public:
    /// Returns a node that is solved, has its candidate moves in order, or is marked unfinished
    /// because the budget ran out. `FillIn` must already have been applied to `graphs`.
    ProofNode<Set> expand(const PositionGraphs<Set>& graphs, Colour mover, Budget& budget) {
        ProofNode<Set> node;
        if (graphs.winner()) {
            node.settle(*graphs.winner(), Set());
            return node;
        }
        theirs_.run(graphs, other(mover), false, budget);
        for (const auto& threat : theirs_.threats()) {
            if (!threat.key) {
                node.settle(other(mover), threat.carrier);
                return node;
            }
            node.threats.push_back(fill_in_.shrink(graphs, threat.carrier, mover));
        }
        add_branches(node, graphs, mover);
        if (node.branches.empty()) {
            node.settle(other(mover), node.carrier_of_loss(graphs, mover));
            return node;
        }
        if (!budget.is_spent()) {
            ours_.run(graphs, mover, true, budget);
            if (!ours_.threats().empty()) {
                node.settle(mover, ours_.threats().front().carrier, ours_.threats().front().key);
                return node;
            }
        }
        if (budget.is_spent()) {
            node.is_unfinished = true;
            return node;
        }
        order_moves(node, graphs, mover);
        budget.work +=
            100 * node.branches.size() + 4 * (ours_.bonds().size() + theirs_.bonds().size());
        return node;
    }

    std::size_t bytes() const { return ours_.bytes() + theirs_.bytes(); }

private:
    using Branch = typename ProofNode<Set>::Branch;

    static void add_branches(ProofNode<Set>& node, const PositionGraphs<Set>& graphs,
                             Colour mover) {
        Set must_play = graphs.empty();
        for (const Set& threat : node.threats) {
            must_play &= threat;
        }
        node.branches.reserve(must_play.size());
        for (const int vertex : must_play) {
            if (vitality_of(graphs, vertex).killers[other(mover)].none()) {
                node.branches.push_back({.vertex = vertex});
            }
        }
    }

    void order_moves(ProofNode<Set>& node, const PositionGraphs<Set>& graphs, Colour mover) {
        importance_.assign(graphs.vertex_count(), 1e-4F);
        const float ours = heuristic_.measure(graphs, ours_, importance_);
        const float theirs = heuristic_.measure(graphs, theirs_, importance_);
        for (Branch& branch : node.branches) {
            const int spoils = fill_in_.spoils(graphs, branch.vertex, mover).size();
            branch.promise = importance_[branch.vertex] * (1 + 0.1F * spoils);
        }
        std::ranges::stable_sort(node.branches, std::greater(), &Branch::promise);
        const float cells = graphs.empty().size();
        node.fresh_win_cost = cells * cells * theirs / ours;
        node.fresh_loss_cost = cells * cells * ours / theirs;
    }

    HSearch<Set> ours_;
    HSearch<Set> theirs_;
    FillIn<Set> fill_in_;
    ResistanceHeuristic<Set> heuristic_;
    std::vector<float> importance_;
};

} // namespace hexarena
