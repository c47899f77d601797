#pragma once

// What the six neighbours of an empty cell show about it. A ring is as in `Playout::ring`.

#include <array>
#include <cstdint>

namespace hexarena {

/// Whether the cell cannot matter to either colour.
constexpr bool is_dead_ring(unsigned ring) {
    for (int turn = 0; turn < 6; ++turn) {
        const auto at = [&](int side) { return ring >> (2 * ((turn + side) % 6)) & 3; };
        const unsigned own = at(0);
        const unsigned rival = 3 - own;
        if (own != 0 && rival != 0 && at(1) == own &&
            (at(2) == own ? at(3) == own || at(4) == rival : at(3) == rival && at(4) == rival)) {
            return true;
        }
    }
    return false;
}

struct RingFacts {
    bool is_dead = false;
    /// The marks of the colours whose stone there would be dead, at once or after one reply.
    std::uint8_t useless_for = 0;
};

inline const std::array<RingFacts, 4096> ring_facts = [] {
    std::array<RingFacts, 4096> facts{};
    for (unsigned ring = 0; ring < facts.size(); ++ring) {
        facts[ring] = is_dead_ring(ring) ? RingFacts{true, 3} : RingFacts{};
        for (int shift = 0; shift < 12; shift += 2) {
            for (const unsigned own : {1, 2}) {
                if ((ring >> shift & 3) == 0 && is_dead_ring(ring | (3 - own) << shift)) {
                    facts[ring].useless_for |= own;
                }
            }
        }
    }
    return facts;
}();

} // namespace hexarena
