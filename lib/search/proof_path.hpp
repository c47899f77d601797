#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <deque>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include "lib/game/rules/side.hpp"
#include "lib/search/budget.hpp"
#include "lib/search/inferior_cells.hpp"
#include "lib/search/position_graphs.hpp"
#include "lib/search/proof_table.hpp"

namespace hexarena {

/// The walk of depth-first proof-number search (Nagai): a path from the root to the next position
/// that must be expanded. The caller expands that position and hands back the node, so several
/// paths can take turns on one table while their expansions run on other threads.
///
/// Each refutation of a move has a carrier, and also refutes all moves outside that carrier. The
/// cost estimates only order the search, so a bad estimate wastes time but cannot change the
/// winner.
template <typename Set>
class ProofPath {
public:
    using Node = ProofNode<Set>;

    /// A position on the path, after fill-in. The path stays in its subtree while both of its costs
    /// are within their limits.
    struct Frame {
        PositionGraphs<Set> graphs;
        Colour mover;
        PerColour<Set> captured; ///< The cells captured since the parent frame.
        int vertex = 0;          ///< The move that was played in the parent frame.
        Node* node = nullptr;
        double win_limit = unlimited;
        double loss_limit = unlimited;
    };

    /// Starts at a root. If the table lacks that position, it is the first `leaf`. The table must
    /// outlive the path.
    ProofPath(ProofTable<Set>& table, const PositionGraphs<Set>& graphs, Colour mover);

    /// Returns the position whose expansion the path is waiting for, or null.
    const Frame* leaf() const { return is_waiting_ ? &frames_[leaf_depth_] : nullptr; }

    /// Stores the expansion of `leaf`, and counts it in `budget` if the position is new.
    /// `other_bytes` is the memory that is in use outside the table.
    void store(Node expanded, std::size_t other_bytes, Budget& budget);

    /// Walks on until there is a `leaf`, the root is solved or the budget is spent. There must be
    /// no `leaf` yet. `team` holds all the paths that share the table. The walk leans away from the
    /// others, and stops without a leaf if one of them is already waiting for the same one.
    void advance(Budget& budget, std::span<const ProofPath> team = {});

    bool is_solved() const { return frames_.front().node->winner.has_value(); }

    /// Returns a copy of the root node. Its carrier is valid for the graphs as they were given,
    /// before any fill-in.
    Node result() const;

private:
    static constexpr double unlimited = std::numeric_limits<double>::max();

    /// The branch to try, with the limits for its child.
    struct Selection {
        typename Node::Branch* branch = nullptr;
        double win_limit = 0;
        double loss_limit = 0;
    };

    void wait_for(std::size_t depth);
    void leave_settled_subtree();
    void find_taken_vertices(std::span<const ProofPath> team);
    Frame& frame_after(int vertex);
    void propagate_solved_children();
    static Selection update_costs(Node& node, double win_limit, double loss_limit,
                                  std::span<const int> taken);

    ProofTable<Set>* table_;
    std::deque<Frame> frames_;
    std::size_t depth_ = 0;
    std::size_t leaf_depth_ = 0; ///< `depth_` for a node to expand again, or one more for a child.
    bool is_waiting_ = false;
    /// The move that each other path has taken from the current node.
    std::vector<int> taken_;
    FillIn<Set> fill_in_;
};

template <typename Set>
ProofPath<Set>::ProofPath(ProofTable<Set>& table, const PositionGraphs<Set>& graphs, Colour mover)
    : table_(&table), frames_{{graphs, mover}} {
    Frame& root = frames_.front();
    root.captured = fill_in_.apply(root.graphs);
    root.node = table.find(PositionKey(root.graphs, mover));
    is_waiting_ = root.node == nullptr;
}

template <typename Set>
void ProofPath<Set>::store(Node expanded, std::size_t other_bytes, Budget& budget) {
    is_waiting_ = false;
    Frame& frame = frames_[leaf_depth_];
    const PositionKey key(frame.graphs, frame.mover);
    // Another path may have reached the same position by other moves in the meantime.
    frame.node = table_->find(key);
    const bool is_new = frame.node == nullptr;
    if (is_new) {
        if (!expanded.winner) {
            update_costs(expanded, unlimited, unlimited, {});
        }
        frame.node = &table_->add(key, std::move(expanded));
    } else if (frame.node->is_unfinished) {
        *frame.node = std::move(expanded);
    }
    if (leaf_depth_ > depth_) {
        if (auto* branch = frames_[depth_].node->branch_to(frame.vertex)) {
            branch->child = frame.node;
        }
    }
    if (is_new) {
        budget.is_out_of_memory = table_->bytes() + other_bytes > budget.most_bytes;
        ++budget.positions;
        if (budget.on_progress) {
            budget.on_progress(budget);
        }
    }
}

template <typename Set>
void ProofPath<Set>::advance(Budget& budget, std::span<const ProofPath> team) {
    if (!team.empty()) {
        leave_settled_subtree();
    }
    while (!is_solved() && !budget.is_spent()) {
        const Frame& frame = frames_[depth_];
        Node& node = *frame.node;
        if (node.is_unfinished) {
            return wait_for(depth_);
        }
        propagate_solved_children();
        find_taken_vertices(team);
        const std::pair costs_before(node.win_cost, node.loss_cost);
        const Selection selection =
            node.winner ? Selection()
                        : update_costs(node, frame.win_limit, frame.loss_limit, taken_);
        // Returning to the parent only after a cost has changed prevents an endless loop between
        // the two.
        const bool costs_changed = costs_before != std::pair(node.win_cost, node.loss_cost);
        const bool is_over_limit =
            node.win_cost > frame.win_limit || node.loss_cost > frame.loss_limit;
        if (node.winner || (costs_changed && is_over_limit)) {
            depth_ -= depth_ > 0 ? 1 : 0;
            continue;
        }
        // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): an unsolved node has a branch
        auto& branch = *selection.branch;
        if (branch.child == nullptr && std::ranges::count(taken_, branch.vertex) > 0) {
            return;
        }
        Frame& next = frame_after(branch.vertex);
        budget.work += 50 * next.graphs.empty().size();
        if (branch.child == nullptr) {
            branch.child = table_->find(PositionKey(next.graphs, next.mover));
            if (branch.child == nullptr) {
                return wait_for(depth_ + 1);
            }
            continue;
        }
        next.node = branch.child;
        next.win_limit = selection.win_limit;
        next.loss_limit = selection.loss_limit;
        ++depth_;
    }
}

template <typename Set>
ProofNode<Set> ProofPath<Set>::result() const {
    const Frame& root = frames_.front();
    Node result = *root.node;
    if (result.winner) {
        result.carrier |= root.captured[*result.winner];
    }
    return result;
}

template <typename Set>
void ProofPath<Set>::wait_for(std::size_t depth) {
    leaf_depth_ = depth;
    is_waiting_ = true;
}

/// Other paths may have solved a node on this one, or refuted one of its moves.
template <typename Set>
void ProofPath<Set>::leave_settled_subtree() {
    for (std::size_t depth = 0; depth < depth_; ++depth) {
        if (frames_[depth].node->branch_to(frames_[depth + 1].vertex) == nullptr) {
            depth_ = depth;
        }
    }
}

template <typename Set>
void ProofPath<Set>::find_taken_vertices(std::span<const ProofPath> team) {
    taken_.clear();
    for (const ProofPath& path : team) {
        const std::size_t end = path.is_waiting_ ? path.leaf_depth_ : path.depth_;
        if (end > depth_ && path.frames_[depth_].node == frames_[depth_].node) {
            taken_.push_back(path.frames_[depth_ + 1].vertex);
        }
    }
}

template <typename Set>
auto ProofPath<Set>::frame_after(int vertex) -> Frame& {
    const Frame& frame = frames_[depth_];
    if (frames_.size() == depth_ + 1) {
        frames_.push_back(frame);
    }
    Frame& next = frames_[depth_ + 1];
    next.graphs = frame.graphs;
    next.graphs.place(vertex, frame.mover);
    next.mover = other(frame.mover);
    next.captured = fill_in_.apply(next.graphs);
    next.vertex = vertex;
    return next;
}

template <typename Set>
void ProofPath<Set>::propagate_solved_children() {
    const Frame& frame = frames_[depth_];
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
        Set carrier = branch->child->carrier | frame_after(vertex).captured[winner];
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
/// another move may eliminate them. A move that other paths have `taken` gets a further penalty,
/// which affects only the choice.
template <typename Set>
auto ProofPath<Set>::update_costs(Node& node, double win_limit, double loss_limit,
                                  std::span<const int> taken) -> Selection {
    constexpr double penalty_for_each_rank = 0.3;
    constexpr double discount_for_each_rank = 0.9;
    // The best move is searched until it costs this multiple of the second best.
    constexpr double threshold_factor = 1.5;
    // Paths spread out sooner in a node that looks lost, where every move must be refuted.
    const double penalty_for_each_path = node.win_cost > node.loss_cost ? 0.3 : 0.1;
    Selection selection;
    double best = unlimited;
    double second_best = unlimited;
    double best_penalty = 1;
    double best_crowding = 1;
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
        node.win_cost = std::min(node.win_cost, to_win);
        node.loss_cost += to_lose;
        const double crowding =
            1 + penalty_for_each_path * std::ranges::count(taken, branch.vertex);
        if (crowding * to_win < best || selection.branch == nullptr) {
            second_best = std::exchange(best, crowding * to_win);
            best_penalty = penalty;
            best_crowding = crowding;
            best_share = to_lose;
            selection.branch = &branch;
        } else {
            second_best = std::min(second_best, crowding * to_win);
        }
        rank_penalty += penalty_for_each_rank;
        discount *= discount_for_each_rank;
    }
    selection.loss_limit =
        std::min(win_limit, second_best * threshold_factor / best_crowding) / best_penalty;
    selection.win_limit = loss_limit - (node.loss_cost - best_share);
    return selection;
}

} // namespace hexarena
