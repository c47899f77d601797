#pragma once

#include <algorithm>
#include <vector>

#include "lib/search/appraisal.hpp"
#include "lib/search/proof_node.hpp"

namespace hexarena {

/// Finds out what can be known about a position without trying any move.
template <typename Set>
class Expander {
public:
    /// `network` is filled in.
    ProofNode<Set> expand(const Network<Set>& network, Colour mover, Budget& budget) {
        ProofNode<Set> node;
        if (network.winner()) {
            node.settle(*network.winner(), Set());
            return node;
        }
        theirs_.run(network, other(mover), false, budget);
        for (const auto& threat : theirs_.threats()) {
            if (!threat.key) {
                node.settle(other(mover), threat.carrier);
                return node;
            }
            node.threats.push_back(fill_in_.shrink(network, threat.carrier, mover));
        }
        add_branches(node, network, mover);
        if (node.branches.empty()) {
            node.settle(other(mover), node.carrier_of_loss(network, mover));
            return node;
        }
        if (!budget.is_spent()) {
            ours_.run(network, mover, true, budget);
            if (!ours_.threats().empty()) {
                node.settle(mover, ours_.threats().front().carrier, ours_.threats().front().key);
                return node;
            }
        }
        if (budget.is_spent()) {
            node.is_unfinished = true;
            return node;
        }
        appraise(node, network, mover);
        budget.work +=
            100 * node.branches.size() + 4 * (ours_.bonds().size() + theirs_.bonds().size());
        return node;
    }

    std::size_t bytes() const { return ours_.bytes() + theirs_.bytes(); }

private:
    using Branch = typename ProofNode<Set>::Branch;

    static void add_branches(ProofNode<Set>& node, const Network<Set>& network, Colour mover) {
        Set must_play = network.empty();
        for (const Set& threat : node.threats) {
            must_play &= threat;
        }
        node.branches.reserve(must_play.size());
        for (const int vertex : must_play) {
            if (vitality_of(network, vertex).killers[other(mover)].none()) {
                node.branches.push_back({.vertex = vertex});
            }
        }
    }

    void appraise(ProofNode<Set>& node, const Network<Set>& network, Colour mover) {
        importance_.assign(network.vertex_count(), 1e-4F);
        const float ours = appraisal_.measure(network, ours_, importance_);
        const float theirs = appraisal_.measure(network, theirs_, importance_);
        for (Branch& branch : node.branches) {
            const int spoils = fill_in_.spoils(network, branch.vertex, mover).size();
            branch.promise = importance_[branch.vertex] * (1 + 0.1F * spoils);
        }
        std::ranges::stable_sort(node.branches, std::greater(), &Branch::promise);
        const float cells = network.empty().size();
        node.fresh_win_cost = cells * cells * theirs / ours;
        node.fresh_loss_cost = cells * cells * ours / theirs;
    }

    HSearch<Set> ours_;
    HSearch<Set> theirs_;
    FillIn<Set> fill_in_;
    Appraisal<Set> appraisal_;
    std::vector<float> importance_;
};

} // namespace hexarena
