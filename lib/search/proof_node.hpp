#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "lib/search/inferior_cells.hpp"

namespace hexarena {

/// What is known about a filled-in position with one colour to move.
template <typename Set>
struct ProofNode {
    struct Branch {
        ProofNode* child = nullptr; ///< Until it is first tried.
        float promise = 1;          ///< A guess at its worth, above 0.
        int vertex = 0;
    };

    std::optional<Colour> winner;
    /// With a winner: the win holds even if the loser is given every other empty cell.
    Set carrier;
    /// If the mover wins: a winning move, or nothing if every move wins.
    std::optional<int> winning_vertex;

    /// Until then: the moves that may yet win, most promising first.
    std::vector<Branch> branches;
    /// Carriers of the opponent's wins if the mover passes. A move outside any of them loses.
    std::vector<Set> threats;
    /// Guesses at the work of proving a win and a loss for the mover, and at the same for a move
    /// that has not been tried.
    double win_cost = 1;
    double loss_cost = 1;
    float fresh_win_cost = 1;
    float fresh_loss_cost = 1;

    /// The budget ran out during its expansion. What it says is true, but it is not fit to search.
    bool is_unfinished = false;

    std::size_t bytes() const {
        return sizeof(*this) + branches.capacity() * sizeof(Branch) +
               threats.capacity() * sizeof(Set);
    }

    void settle(Colour colour, const Set& needed, std::optional<int> vertex = std::nullopt) {
        *this = {.winner = colour, .carrier = needed, .winning_vertex = vertex};
    }

    /// Drops the moves that do not stop the threat, and settles the node if that was all of them.
    void add_threat(const Set& threat, const Network<Set>& network, Colour mover) {
        threats.push_back(threat);
        std::erase_if(branches, [&](const Branch& branch) { return !threat.has(branch.vertex); });
        if (branches.empty()) {
            settle(other(mover), carrier_of_loss(network, mover));
        }
    }

    /// When no branch is left: enough threats that no move stops them all, except moves that the
    /// opponent can kill, and a killer for each of those. Such a move is never the only one to win.
    Set carrier_of_loss(const Network<Set>& network, Colour mover) const {
        if (threats.empty()) {
            return network.empty();
        }
        Set needed;
        Set unstopped = network.empty();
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
            const Set killers = vitality_of(network, vertex).killers[other(mover)];
            if (!killers.meets(needed)) {
                needed.add(killers.first());
            }
        }
        return needed;
    }
};

} // namespace hexarena
