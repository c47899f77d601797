#include "lib/engines/protocol.hpp"

#include <fmt/format.h>

namespace hexarena {

std::optional<std::string> Protocol::obstacle_to(const Rules& rules) const {
    const BoardSize size = rules.size;
    if (!rules.variant.is_ordinary() && !abilities.variants) {
        return fmt::format("cannot play the variant \"{}\": the protocol {} has only ordinary Hex",
                           to_string(rules.variant), name);
    }
    if (!size.is_square() && !abilities.rectangles) {
        return fmt::format("cannot play on {}: the protocol {} has only square boards",
                           to_string(size), name);
    }
    if (size.columns < abilities.shortest_side || size.columns > abilities.longest_side) {
        return fmt::format("cannot play on {0}: the protocol {1} has {2} {3}x{3}", to_string(size),
                           name,
                           abilities.shortest_side == abilities.longest_side ? "only" : "at most",
                           abilities.longest_side);
    }
    return std::nullopt;
}

} // namespace hexarena
