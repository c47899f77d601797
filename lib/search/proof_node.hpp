#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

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

} // namespace hexarena
