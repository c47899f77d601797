#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <deque>
#include <limits>
#include <unordered_map>
#include <utility>

#include "lib/core/random.hpp"
#include "lib/search/expander.hpp"
#include "lib/search/position_graphs.hpp"

namespace hexarena {

/// A digest of a network and the colour to move, equal for all ways of reaching the same graphs. It
/// has 128 bits because a collision could make a wrong proof.
struct PositionKey {
    std::uint64_t low = 0;
    std::uint64_t high = 0;

    template <typename Set>
    PositionKey(const Network<Set>& network, Colour mover) {
        absorb(static_cast<std::uint64_t>(mover));
        absorb(network.winner() ? 1 + static_cast<std::uint64_t>(*network.winner()) : 0);
        if (network.winner()) {
            return;
        }
        absorb_set(network.empty());
        for (const Colour colour : both_colours) {
            absorb_set(network.side(colour, 0));
            absorb_set(network.side(colour, 1));
            for (const int vertex : network.empty()) {
                absorb_set(network.links(colour, vertex));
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

/// Depth-first proof-number search (Nagai) over a table of positions. Every refutation comes with a
/// carrier, and so refutes all moves outside it as well. Costs only steer: a wrong guess loses
/// time.
template <typename Set>
class ProofSearch {
public:
    using Node = ProofNode<Set>;

    /// Searches until the root is settled or the budget is spent, and returns a copy of the root
    /// whose carrier holds for `network` as it is, before any filling in.
    Node solve(const Network<Set>& network, Colour mover, Budget& budget);

private:
    static constexpr double unlimited = std::numeric_limits<double>::max();

    /// A node on the path. The search stays below it while both its costs are under their limits.
    struct Frame {
        Network<Set> network;
        Colour mover;
        PerColour<Set> captured; ///< Since the frame above.
        Node* node = nullptr;
        double win_limit = unlimited;
        double loss_limit = unlimited;
    };

    /// The branch to try, with the limits for its child.
    struct Plan {
        typename Node::Branch* branch = nullptr;
        double win_limit = 0;
        double loss_limit = 0;
    };

    Frame& frame_after(std::size_t depth, int vertex);
    Node& find_or_expand(const Frame& frame, Budget& budget);
    void take_in_settled_children(std::size_t depth);
    static Plan update_costs(Node& node, double win_limit, double loss_limit);

    std::unordered_map<PositionKey, Node, PositionKey::Hash> table_;
    std::size_t bytes_ = 0;
    std::deque<Frame> frames_;
    FillIn<Set> fill_in_;
    Expander<Set> expander_;
};

template <typename Set>
ProofNode<Set> ProofSearch<Set>::solve(const Network<Set>& network, Colour mover, Budget& budget) {
    frames_.assign(1, {network, mover});
    Frame& root = frames_.front();
    root.captured = fill_in_.apply(root.network);
    root.node = &find_or_expand(root, budget);
    for (std::size_t depth = 0; !root.node->winner && !budget.is_spent();) {
        Frame& frame = frames_[depth];
        Node& node = *frame.node;
        if (node.is_unfinished) {
            node = expander_.expand(frame.network, frame.mover, budget);
            continue;
        }
        take_in_settled_children(depth);
        const std::pair costs_before(node.win_cost, node.loss_cost);
        const Plan plan =
            node.winner ? Plan() : update_costs(node, frame.win_limit, frame.loss_limit);
        // Going up only with news rules out going up and down for ever.
        const bool has_news = costs_before != std::pair(node.win_cost, node.loss_cost);
        const bool is_over_limit =
            node.win_cost > frame.win_limit || node.loss_cost > frame.loss_limit;
        if (node.winner || (has_news && is_over_limit)) {
            depth -= depth > 0 ? 1 : 0;
            continue;
        }
        Frame& next = frame_after(depth, plan.branch->vertex);
        budget.work += 50 * next.network.empty().size();
        if (plan.branch->child == nullptr) {
            plan.branch->child = &find_or_expand(next, budget);
            continue;
        }
        next.node = plan.branch->child;
        next.win_limit = plan.win_limit;
        next.loss_limit = plan.loss_limit;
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
    next.network = frame.network;
    next.network.place(vertex, frame.mover);
    next.mover = other(frame.mover);
    next.captured = fill_in_.apply(next.network);
    return next;
}

template <typename Set>
ProofNode<Set>& ProofSearch<Set>::find_or_expand(const Frame& frame, Budget& budget) {
    const auto [entry, is_new] = table_.try_emplace(PositionKey(frame.network, frame.mover));
    Node& node = entry->second;
    if (is_new) {
        constexpr std::size_t bookkeeping_bytes = 96;
        node = expander_.expand(frame.network, frame.mover, budget);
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
void ProofSearch<Set>::take_in_settled_children(std::size_t depth) {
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
        carrier = fill_in_.shrink(frame.network, carrier, other(winner));
        if (winner == frame.mover) {
            node.settle(winner, carrier, vertex);
        } else {
            node.add_threat(carrier, frame.network, frame.mover);
        }
    }
}

/// A win costs what its cheapest move does, and a loss what all moves do together. Unpromising
/// moves are handicapped in the first, and count less in the second until tried, since a refutation
/// of another move may yet take them away.
template <typename Set>
auto ProofSearch<Set>::update_costs(Node& node, double win_limit, double loss_limit) -> Plan {
    constexpr double handicap_for_each_rank = 0.3;
    constexpr double fade_for_each_rank = 0.9;
    constexpr double patience = 1.5; // How far past the second best the best may go.
    Plan plan;
    double second_best = unlimited;
    double best_handicap = 1;
    double best_share = 0;
    double rank_handicap = 1;
    double fade = 1;
    node.win_cost = unlimited;
    node.loss_cost = 0;
    for (auto& branch : node.branches) {
        const Node* child = branch.child;
        const double shortfall = node.branches.front().promise / branch.promise;
        const double handicap = rank_handicap * shortfall * std::sqrt(shortfall);
        const double to_win =
            handicap * (child != nullptr ? child->loss_cost : rank_handicap * node.fresh_win_cost);
        const double to_lose = child != nullptr ? child->win_cost : fade * node.fresh_loss_cost;
        node.loss_cost += to_lose;
        if (to_win < node.win_cost || plan.branch == nullptr) {
            second_best = std::exchange(node.win_cost, to_win);
            best_handicap = handicap;
            best_share = to_lose;
            plan.branch = &branch;
        } else {
            second_best = std::min(second_best, to_win);
        }
        rank_handicap += handicap_for_each_rank;
        fade *= fade_for_each_rank;
    }
    plan.loss_limit = std::min(win_limit, second_best * patience) / best_handicap;
    plan.win_limit = loss_limit - (node.loss_cost - best_share);
    return plan;
}

} // namespace hexarena
