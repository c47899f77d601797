#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <limits>
#include <unordered_map>
#include <utility>

#include "lib/core/random.hpp"
#include "lib/hex/side.hpp"
#include "lib/search/budget.hpp"
#include "lib/search/expander.hpp"
#include "lib/search/inferior_cells.hpp"
#include "lib/search/position_graphs.hpp"
#include "lib/search/proof_node.hpp"

namespace hexarena {

/// The key of the transposition table: a hash of the graphs and the colour to move. All positions
/// with the same graphs have the same key. It has 128 bits because a collision could produce a
/// wrong proof.
struct PositionKey {
    std::uint64_t low = 0;
    std::uint64_t high = 0;

    template <typename Set>
    PositionKey(const PositionGraphs<Set>& graphs, Colour mover) {
        absorb(static_cast<std::uint64_t>(mover));
        absorb(graphs.winner() ? 1 + static_cast<std::uint64_t>(*graphs.winner()) : 0);
        if (graphs.winner()) {
            return;
        }
        absorb_set(graphs.empty());
        for (const Colour colour : both_colours) {
            absorb_set(graphs.side(colour, 0));
            absorb_set(graphs.side(colour, 1));
            for (const int vertex : graphs.empty()) {
                absorb_set(graphs.links(colour, vertex));
            }
        }
    }

    bool operator==(const PositionKey&) const = default;

    struct Hash {
        std::size_t operator()(const PositionKey& key) const noexcept { return key.low; }
    };

private:
    void absorb(std::uint64_t word) {
        low = Random(low ^ word).next();
        high = Random(high + low + word * 0xd6e8feb86659fd93).next();
    }

    template <typename Set>
    void absorb_set(const Set& set) {
        for (const std::uint64_t word : set.words()) {
            absorb(word);
        }
    }
};

/// Depth-first proof-number search (Nagai) with a transposition table. Each refutation of a move
/// has a carrier, and also refutes all moves outside that carrier. The cost estimates only order
/// the search, so a bad estimate wastes time but cannot change the winner.
template <typename Set>
class ProofSearch {
public:
    using Node = ProofNode<Set>;

    /// Searches until the position is solved or the budget is spent, and returns a copy of the root
    /// node. Its carrier is valid for `graphs` as given, before any fill-in.
    Node solve(const PositionGraphs<Set>& graphs, Colour mover, Budget& budget);

private:
    static constexpr double unlimited = std::numeric_limits<double>::max();

    /// A node on the current path. The search stays in its subtree while both of its costs are
    /// within their limits.
    struct Frame {
        PositionGraphs<Set> graphs;
        Colour mover;
        PerColour<Set> captured; ///< The cells captured since the parent frame.
        Node* node = nullptr;
        double win_limit = unlimited;
        double loss_limit = unlimited;
    };

    /// The branch to try, with the limits for its child.
    struct Selection {
        typename Node::Branch* branch = nullptr;
        double win_limit = 0;
        double loss_limit = 0;
    };

    Frame& frame_after(std::size_t depth, int vertex);
    Node& find_or_expand(const Frame& frame, Budget& budget);
    void propagate_solved_children(std::size_t depth);
    static Selection update_costs(Node& node, double win_limit, double loss_limit);

    std::unordered_map<PositionKey, Node, PositionKey::Hash> table_;
    std::size_t bytes_ = 0;
    std::deque<Frame> frames_;
    FillIn<Set> fill_in_;
    Expander<Set> expander_;
};

template <typename Set>
ProofNode<Set> ProofSearch<Set>::solve(const PositionGraphs<Set>& graphs, Colour mover,
                                       Budget& budget) {
    frames_.assign(1, {graphs, mover});
    Frame& root = frames_.front();
    root.captured = fill_in_.apply(root.graphs);
    root.node = &find_or_expand(root, budget);
    for (std::size_t depth = 0; !root.node->winner && !budget.is_spent();) {
        Frame& frame = frames_[depth];
        Node& node = *frame.node;
        if (node.is_unfinished) {
            node = expander_.expand(frame.graphs, frame.mover, budget);
            continue;
        }
        propagate_solved_children(depth);
        const std::pair costs_before(node.win_cost, node.loss_cost);
        const Selection selection =
            node.winner ? Selection() : update_costs(node, frame.win_limit, frame.loss_limit);
        // Returning to the parent only after a cost has changed prevents an endless loop between
        // the two.
        const bool costs_changed = costs_before != std::pair(node.win_cost, node.loss_cost);
        const bool is_over_limit =
            node.win_cost > frame.win_limit || node.loss_cost > frame.loss_limit;
        if (node.winner || (costs_changed && is_over_limit)) {
            depth -= depth > 0 ? 1 : 0;
            continue;
        }
        Frame& next = frame_after(depth, selection.branch->vertex);
        budget.work += 50 * next.graphs.empty().size();
        if (selection.branch->child == nullptr) {
            selection.branch->child = &find_or_expand(next, budget);
            continue;
        }
        next.node = selection.branch->child;
        next.win_limit = selection.win_limit;
        next.loss_limit = selection.loss_limit;
        ++depth;
    }
    Node result = *root.node;
    if (result.winner) {
        result.carrier |= root.captured[*result.winner];
    }
    return result;
}

template <typename Set>
auto ProofSearch<Set>::frame_after(std::size_t depth, int vertex) -> Frame& {
    const Frame& frame = frames_[depth];
    if (frames_.size() == depth + 1) {
        frames_.push_back(frame);
    }
    Frame& next = frames_[depth + 1];
    next.graphs = frame.graphs;
    next.graphs.place(vertex, frame.mover);
    next.mover = other(frame.mover);
    next.captured = fill_in_.apply(next.graphs);
    return next;
}

template <typename Set>
ProofNode<Set>& ProofSearch<Set>::find_or_expand(const Frame& frame, Budget& budget) {
    const auto [entry, is_new] = table_.try_emplace(PositionKey(frame.graphs, frame.mover));
    Node& node = entry->second;
    if (is_new) {
        constexpr std::size_t bookkeeping_bytes = 96;
        node = expander_.expand(frame.graphs, frame.mover, budget);
        if (!node.winner) {
            update_costs(node, unlimited, unlimited);
        }
        bytes_ += node.bytes() + bookkeeping_bytes;
        budget.is_out_of_memory = bytes_ + expander_.bytes() > budget.most_bytes;
        ++budget.positions;
        if (budget.on_progress) {
            budget.on_progress(budget);
        }
    }
    return node;
}

template <typename Set>
void ProofSearch<Set>::propagate_solved_children(std::size_t depth) {
    const Frame& frame = frames_[depth];
    Node& node = *frame.node;
    while (!node.winner) {
        const auto branch = std::ranges::find_if(node.branches, [](const auto& candidate) {
            return candidate.child != nullptr && candidate.child->winner;
        });
        if (branch == node.branches.end()) {
            return;
        }
        const int vertex = branch->vertex;
        const Colour winner = *branch->child->winner;
        Set carrier = branch->child->carrier | frame_after(depth, vertex).captured[winner];
        if (winner == frame.mover) {
            carrier.add(vertex);
        }
        carrier = fill_in_.shrink(frame.graphs, carrier, other(winner));
        if (winner == frame.mover) {
            node.settle(winner, carrier, vertex);
        } else {
            node.add_threat(carrier, frame.graphs, frame.mover);
        }
    }
}

/// Updates a node's costs and chooses the branch to search. The win cost is that of the cheapest
/// move, and the loss cost is the sum over all moves. Unpromising moves get a penalty in the win
/// cost. Until they are tried they also count less in the loss cost, because the refutation of
/// another move may eliminate them.
template <typename Set>
auto ProofSearch<Set>::update_costs(Node& node, double win_limit, double loss_limit) -> Selection {
    constexpr double penalty_for_each_rank = 0.3;
    constexpr double discount_for_each_rank = 0.9;
    // The best move is searched until it costs this multiple of the second best.
    constexpr double threshold_factor = 1.5;
    Selection selection;
    double second_best = unlimited;
    double best_penalty = 1;
    double best_share = 0;
    double rank_penalty = 1;
    double discount = 1;
    node.win_cost = unlimited;
    node.loss_cost = 0;
    for (auto& branch : node.branches) {
        const Node* child = branch.child;
        const double shortfall = node.branches.front().promise / branch.promise;
        const double penalty = rank_penalty * shortfall * std::sqrt(shortfall);
        const double to_win =
            penalty * (child != nullptr ? child->loss_cost : rank_penalty * node.fresh_win_cost);
        const double to_lose = child != nullptr ? child->win_cost : discount * node.fresh_loss_cost;
        node.loss_cost += to_lose;
        if (to_win < node.win_cost || selection.branch == nullptr) {
            second_best = std::exchange(node.win_cost, to_win);
            best_penalty = penalty;
            best_share = to_lose;
            selection.branch = &branch;
        } else {
            second_best = std::min(second_best, to_win);
        }
        rank_penalty += penalty_for_each_rank;
        discount *= discount_for_each_rank;
    }
    selection.loss_limit = std::min(win_limit, second_best * threshold_factor) / best_penalty;
    selection.win_limit = loss_limit - (node.loss_cost - best_share);
    return selection;
}

} // namespace hexarena
