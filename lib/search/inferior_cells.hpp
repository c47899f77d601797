#pragma once

// Dead and captured cells (Björnsson, Hayward, Johanson and van Rijswijck), detected in the
// position's graphs instead of by local patterns. A cell is dead if its colour does not affect the
// winner of any completion of the board. That holds if its neighbours in either graph are all
// adjacent to each other, because any chain can then bypass it. A move kills a cell if it makes the
// cell dead. Dead cells stay dead, and captured pairs stay captured, whatever else is played.

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "lib/game/rules/side.hpp"
#include "lib/search/position_graphs.hpp"

namespace hexarena {

/// Whether an empty cell is dead, and which moves would kill it.
template <typename Set>
struct Vitality {
    bool is_dead = false;
    /// For a cell that is not dead, the moves of each colour that would kill it.
    PerColour<Set> killers;
};

/// Adds to `vitality` what the graph of `colour` shows about a vertex.
template <typename Set>
void examine(const PositionGraphs<Set>& graphs, Colour colour, int vertex,
             Vitality<Set>& vitality) {
    const Set around = graphs.links(colour, vertex);
    const std::array on_side{graphs.side(colour, 0).has(vertex),
                             graphs.side(colour, 1).has(vertex)};
    if (on_side[0] && on_side[1]) {
        return;
    }
    // Moves of `colour` that connect every pair of neighbours that depends on this vertex.
    Set by_linking = graphs.empty() - Set::of(vertex);
    Set by_cutting = by_linking; // Moves of the opponent that occupy one vertex of every such pair.
    bool is_needed = false;
    if (on_side[0] || on_side[1]) {
        const Set side = graphs.side(colour, on_side[0] ? 0 : 1);
        const Set beyond = around - side;
        is_needed = beyond.any();
        by_cutting = beyond.is_single() ? beyond : Set();
        by_linking &= side;
        for (const int next : beyond) {
            by_linking &= graphs.links(colour, next);
        }
    } else {
        for (const int next : around) {
            const Set reach = graphs.links(colour, next);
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

/// Returns what the graphs of both colours show about an empty vertex.
template <typename Set>
Vitality<Set> vitality_of(const PositionGraphs<Set>& graphs, int vertex) {
    Vitality<Set> vitality;
    for (const Colour colour : both_colours) {
        examine(graphs, colour, vertex, vitality);
    }
    return vitality;
}

/// Simplifies positions without changing their winners, whoever is to move.
template <typename Set>
class FillIn {
public:
    /// Removes dead cells, and fills each captured pair with stones of the colour that captured it.
    /// A colour captures two cells if its stone on either one kills the other. Returns the captured
    /// cells.
    PerColour<Set> apply(PositionGraphs<Set>& graphs) {
        return fill(graphs, graphs.empty(), both_colours);
    }

    /// Returns a carrier for the same win that is a subset of `carrier`. The win survives giving
    /// the loser every cell outside the carrier, so cells that are then dead or captured by the
    /// loser are not needed either.
    Set shrink(const PositionGraphs<Set>& graphs, const Set& carrier, Colour loser) {
        scratch_ = graphs;
        for (const int vertex : graphs.empty() - carrier) {
            scratch_->place(vertex, loser);
        }
        fill(*scratch_, carrier, std::array{loser});
        return scratch_->empty();
    }

    /// Returns the neighbours that a stone of `colour` on `vertex` would kill or capture.
    Set spoils(const PositionGraphs<Set>& graphs, int vertex, Colour colour) {
        scratch_ = graphs;
        scratch_->place(vertex, colour);
        fill(*scratch_, graphs.touching(vertex), std::array{colour});
        return graphs.empty() - scratch_->empty() - Set::of(vertex);
    }

private:
    PerColour<Set> fill(PositionGraphs<Set>& graphs, Set region, std::span<const Colour> captors) {
        PerColour<Set> captured;
        killers_.resize(graphs.vertex_count());
        examined_ = Set();
        for (Set before; !(before == graphs.empty());) {
            before = graphs.empty();
            for (const int vertex : before& region) {
                if (graphs.empty().has(vertex) && !graphs.winner()) {
                    fill_around(graphs, vertex, captors, captured);
                }
            }
        }
        return captured;
    }

    void fill_around(PositionGraphs<Set>& graphs, int vertex, std::span<const Colour> captors,
                     PerColour<Set>& captured) {
        const Vitality<Set> vitality = vitality_of(graphs, vertex);
        if (vitality.is_dead) {
            graphs.discard(vertex);
            return;
        }
        killers_[vertex] = vitality.killers;
        examined_.add(vertex);
        for (const Colour captor : captors) {
            for (const int partner : vitality.killers[captor] & examined_) {
                if (killers_[partner][captor].has(vertex)) {
                    captured[captor] |= Set::of(vertex) | Set::of(partner);
                    graphs.place(vertex, captor);
                    graphs.place(partner, captor);
                    return;
                }
            }
        }
    }

    std::vector<PerColour<Set>> killers_;
    /// The vertices whose entries in `killers_` were computed by the current `fill`.
    Set examined_;
    std::optional<PositionGraphs<Set>> scratch_;
};

} // namespace hexarena
