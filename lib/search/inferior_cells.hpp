#pragma once

// Dead and captured cells (Björnsson, Hayward, Johanson and van Rijswijck), found in the graphs
// instead of by patterns. A cell is dead when its colour changes the winner of no full board, as
// when its neighbours in either graph are all linked: any chain can go round it. Whatever else is
// played, a dead cell stays dead and a captured pair stays captured.

#include "lib/search/position_graphs.hpp"

namespace hexarena {

template <typename Set>
struct Vitality {
    bool is_dead = false;
    /// For a living cell: where one stone of each colour would kill it.
    PerColour<Set> killers;
};

/// What the graph of `colour` shows about a vertex.
template <typename Set>
void examine(const Network<Set>& network, Colour colour, int vertex, Vitality<Set>& vitality) {
    const Set around = network.links(colour, vertex);
    const std::array on_side{network.side(colour, 0).has(vertex),
                             network.side(colour, 1).has(vertex)};
    if (on_side[0] && on_side[1]) {
        return;
    }
    Set by_linking = network.empty() - Set::of(vertex); // Own stones that supply every lost link.
    Set by_cutting = by_linking; // Opposing stones that take one end of every lost link.
    bool is_needed = false;
    if (on_side[0] || on_side[1]) {
        const Set side = network.side(colour, on_side[0] ? 0 : 1);
        const Set beyond = around - side;
        is_needed = beyond.any();
        by_cutting = beyond.is_single() ? beyond : Set();
        by_linking &= side;
        for (const int next : beyond) {
            by_linking &= network.links(colour, next);
        }
    } else {
        for (const int next : around) {
            const Set reach = network.links(colour, next);
            if (const Set missed = around - reach; missed.any()) {
                is_needed = true;
                by_linking &= reach;
                by_cutting &= missed.is_single() ? missed | Set::of(next) : Set::of(next);
                if ((by_linking | by_cutting).none()) {
                    break;
                }
            }
        }
    }
    vitality.is_dead = vitality.is_dead || !is_needed;
    vitality.killers[colour] |= by_linking;
    vitality.killers[other(colour)] |= by_cutting;
}

template <typename Set>
Vitality<Set> vitality_of(const Network<Set>& network, int vertex) {
    Vitality<Set> vitality;
    for (const Colour colour : both_colours) {
        examine(network, colour, vertex, vitality);
    }
    return vitality;
}

/// Simplifies positions without changing their winners, whoever is to move.
template <typename Set>
class FillIn {
public:
    /// Discards dead cells, and gives each colour the pairs that it has captured: two cells of
    /// which its stone on either kills the other. Returns the captured cells.
    PerColour<Set> apply(Network<Set>& network) {
        return fill(network, network.empty(), both_colours);
    }

    /// A smaller carrier for the same win. The loser may have all cells outside a carrier, and so
    /// also those that are then dead or captured by the loser.
    Set shrink(const Network<Set>& network, const Set& carrier, Colour loser) {
        scratch_ = network;
        for (const int vertex : network.empty() - carrier) {
            scratch_->place(vertex, loser);
        }
        fill(*scratch_, carrier, std::array{loser});
        return scratch_->empty();
    }

    /// The neighbours that a stone would kill or capture.
    Set spoils(const Network<Set>& network, int vertex, Colour colour) {
        scratch_ = network;
        scratch_->place(vertex, colour);
        fill(*scratch_, network.touching(vertex), std::array{colour});
        return network.empty() - scratch_->empty() - Set::of(vertex);
    }

private:
    PerColour<Set> fill(Network<Set>& network, Set region, std::span<const Colour> captors) {
        PerColour<Set> captured;
        killers_.resize(network.vertex_count());
        examined_ = Set();
        for (Set before; !(before == network.empty());) {
            before = network.empty();
            for (const int vertex : before& region) {
                if (network.empty().has(vertex) && !network.winner()) {
                    fill_around(network, vertex, captors, captured);
                }
            }
        }
        return captured;
    }

    void fill_around(Network<Set>& network, int vertex, std::span<const Colour> captors,
                     PerColour<Set>& captured) {
        const Vitality<Set> vitality = vitality_of(network, vertex);
        if (vitality.is_dead) {
            network.discard(vertex);
            return;
        }
        killers_[vertex] = vitality.killers;
        examined_.add(vertex);
        for (const Colour captor : captors) {
            for (const int partner : vitality.killers[captor] & examined_) {
                if (killers_[partner][captor].has(vertex)) {
                    captured[captor] |= Set::of(vertex) | Set::of(partner);
                    network.place(vertex, captor);
                    network.place(partner, captor);
                    return;
                }
            }
        }
    }

    std::vector<PerColour<Set>> killers_;
    Set examined_; ///< The vertices whose killers belong to the network in hand.
    std::optional<Network<Set>> scratch_;
};

} // namespace hexarena
