#pragma once

#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <utility>

#include "lib/base/core/random.hpp"
#include "lib/game/rules/side.hpp"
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
