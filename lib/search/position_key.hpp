#pragma once

#include <cstdint>

#include "lib/core/random.hpp"
#include "lib/search/network.hpp"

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

} // namespace hexarena
