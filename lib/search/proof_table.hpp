#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "lib/base/core/random.hpp"
#include "lib/game/rules/side.hpp"
#include "lib/search/inferior_cells.hpp"
#include "lib/search/position_graphs.hpp"

namespace hexarena {

/// A node of the proof search: what is known about a position, after fill-in, with one colour to
/// move.
template <typename Set>
struct ProofNode {
    struct Branch {
        ProofNode* child = nullptr; ///< Null until the move is first tried.
        float promise = 1;          ///< A positive heuristic value. Higher is better.
        int vertex = 0;
    };

    std::optional<Colour> winner;
    /// If there is a winner, the cells that the proof needs. The win holds even if the loser is
    /// given every other empty cell.
    Set carrier;
    /// If the mover wins: a winning move, or nothing if every move wins.
    std::optional<int> winning_vertex;

    /// While there is no winner, the moves that may still win, the most promising first.
    std::vector<Branch> branches;
    /// Carriers of the opponent's wins if the mover passes. A move outside any of them loses.
    std::vector<Set> threats;
    /// The proof and disproof numbers: estimates of the work needed to prove a win and a loss for
    /// the mover.
    double win_cost = 1;
    double loss_cost = 1;
    /// The initial values of those estimates for a move that has not been tried.
    float fresh_win_cost = 1;
    float fresh_loss_cost = 1;

    /// The budget ran out while the node was being expanded. Its contents are valid, but it must be
    /// expanded again before it is searched.
    bool is_unfinished = false;

    std::size_t bytes() const {
        return sizeof(*this) + branches.capacity() * sizeof(Branch) +
               threats.capacity() * sizeof(Set);
    }

    /// Returns the branch that plays `vertex`, or null if that move is not, or no longer, open.
    Branch* branch_to(int vertex) {
        const auto branch = std::ranges::find(branches, vertex, &Branch::vertex);
        return branch == branches.end() ? nullptr : &*branch;
    }

    /// Marks the node as won by `colour`, with the carrier `needed`.
    void settle(Colour colour, const Set& needed, std::optional<int> vertex = std::nullopt) {
        *this = {.winner = colour, .carrier = needed, .winning_vertex = vertex};
    }

    /// Removes the moves outside the carrier `threat`. If none remains, marks the node as lost.
    void add_threat(const Set& threat, const PositionGraphs<Set>& graphs, Colour mover) {
        threats.push_back(threat);
        std::erase_if(branches, [&](const Branch& branch) { return !threat.has(branch.vertex); });
        if (branches.empty()) {
            settle(other(mover), carrier_of_loss(graphs, mover));
        }
    }

    /// Returns the carrier of the opponent's win once no branch is left. It combines enough threats
    /// that the only moves which stop them all are moves that the opponent can kill, and adds a
    /// killing reply to each of those. A move that can be killed is never the only winning move.
    Set carrier_of_loss(const PositionGraphs<Set>& graphs, Colour mover) const {
        if (threats.empty()) {
            return graphs.empty();
        }
        Set needed;
        Set unstopped = graphs.empty();
        do {
            const Set* best = nullptr;
            int least_cost = 0;
            for (const Set& threat : threats) {
                const int cost = (threat - needed).size() + 2 * (threat & unstopped).size();
                if (!unstopped.is_within(threat) && (best == nullptr || cost < least_cost)) {
                    best = &threat;
                    least_cost = cost;
                }
            }
            if (best == nullptr) {
                break;
            }
            needed |= *best;
            unstopped &= *best;
        } while (unstopped.any());
        needed |= unstopped;
        for (const int vertex : unstopped) {
            const Set killers = vitality_of(graphs, vertex).killers[other(mover)];
            if (!killers.meets(needed)) {
                needed.add(killers.first());
            }
        }
        return needed;
    }
};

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

/// The transposition table of the proof search. Nodes are never moved or removed.
template <typename Set>
class ProofTable {
public:
    /// Returns null if the position is not in the table.
    ProofNode<Set>* find(const PositionKey& key) {
        const auto entry = nodes_.find(key);
        return entry == nodes_.end() ? nullptr : &entry->second;
    }

    /// Adds a position that is not yet in the table.
    ProofNode<Set>& add(const PositionKey& key, ProofNode<Set> node) {
        constexpr std::size_t bookkeeping_bytes = 96;
        bytes_ += node.bytes() + bookkeeping_bytes;
        return nodes_.emplace(key, std::move(node)).first->second;
    }

    std::size_t bytes() const { return bytes_; }

private:
    std::unordered_map<PositionKey, ProofNode<Set>, PositionKey::Hash> nodes_;
    std::size_t bytes_ = 0;
};

} // namespace hexarena
