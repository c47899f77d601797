#pragma once

#include <span>
#include <utility>
#include <vector>

#include "lib/game/rules/side.hpp"
#include "lib/search/budget.hpp"
#include "lib/search/expander.hpp"
#include "lib/search/position_graphs.hpp"
#include "lib/search/proof_node.hpp"
#include "lib/search/proof_path.hpp"
#include "lib/search/proof_table.hpp"

namespace hexarena {

/// Depth-first proof-number search along one path, on the calling thread. The transposition table
/// is kept from one call to the next.
template <typename Set>
class ProofSearch {
public:
    using Node = ProofNode<Set>;

    /// Searches until the position is solved or the budget is spent, and returns a copy of the root
    /// node. Its carrier is valid for `graphs` as given, before any fill-in.
    Node solve(const PositionGraphs<Set>& graphs, Colour mover, Budget& budget) {
        ProofPath<Set> path(table_, graphs, mover);
        do {
            if (const auto* leaf = path.leaf()) {
                Node expanded = expander_.expand(leaf->graphs, leaf->mover, budget);
                path.store(std::move(expanded), expander_.bytes(), budget);
            }
            path.advance(budget);
        } while (path.leaf() != nullptr);
        return path.result();
    }

    /// Solves the `positions` one after another.
    std::vector<Node> solve_each(std::span<const PositionGraphs<Set>> positions, Colour mover,
                                 Budget& budget) {
        std::vector<Node> results;
        for (const PositionGraphs<Set>& graphs : positions) {
            results.push_back(solve(graphs, mover, budget));
        }
        return results;
    }

private:
    ProofTable<Set> table_;
    Expander<Set> expander_;
};

} // namespace hexarena
