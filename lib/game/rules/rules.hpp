#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "lib/game/rules/cell.hpp"

namespace hexarena {

/// Departures from ordinary Hex. They combine freely.
struct Variant {
    /// Beck's Hex: the second player places the opener's first stone, and may not then swap.
    bool beck = false;
    /// Either colour wins by joining either pair of opposite sides.
    bool free_sides = false;
    /// How many stones each colour has. A player who must move and has none left ends the game
    /// undecided.
    std::optional<int> stones;

    bool is_ordinary() const { return *this == Variant{}; }
    bool operator==(const Variant&) const = default;
};

/// All that is agreed before the first move.
struct Rules {
    BoardSize size; ///< Before any swap.
    bool swap = true;
    Variant variant;

    bool allows_swap() const { return swap && !variant.beck; }
    bool operator==(const Rules&) const = default;
};

/// The words for a variant in records and in GTP, such as `beck free-sides stones=40`. Empty for
/// ordinary Hex.
std::string to_string(const Variant& variant);

/// The inverse of `to_string`, in either case and any order. Returns nothing for an unknown word.
std::optional<Variant> parse_variant(std::string_view text);

} // namespace hexarena
