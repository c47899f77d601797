#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "lib/game/rules/cell.hpp"

namespace hexarena {

/// The colour of a stone. Black moves first and joins top and bottom.
enum class Colour : std::uint8_t { black, white };

/// A participant: the one who opened the game, or the other. Inside Hexarena every swap is a piece
/// swap, so a seat keeps its colour; in files and engines that exchange sides it does not.
enum class Seat : std::uint8_t { first, second };

inline constexpr std::array both_colours{Colour::black, Colour::white};
inline constexpr std::array both_seats{Seat::first, Seat::second};

constexpr Colour other(Colour colour) {
    return colour == Colour::black ? Colour::white : Colour::black;
}

constexpr Seat other(Seat seat) {
    return seat == Seat::first ? Seat::second : Seat::first;
}

/// The colour that a seat plays, in piece-swap form.
constexpr Colour colour_of(Seat seat) {
    return seat == Seat::first ? Colour::black : Colour::white;
}

/// The seat that plays a colour, in piece-swap form.
constexpr Seat seat_of(Colour colour) {
    return colour == Colour::black ? Seat::first : Seat::second;
}

constexpr std::string_view name_of(Colour colour) {
    return colour == Colour::black ? "black" : "white";
}

/// `Black` or `White`, to start a sentence.
constexpr std::string_view capital_name(Colour colour) {
    return colour == Colour::black ? "Black" : "White";
}

constexpr std::string_view name_of(Seat seat) {
    return seat == Seat::first ? "first" : "second";
}

/// The inverse of `name_of`.
constexpr std::optional<Seat> parse_seat(std::string_view name) {
    for (const Seat seat : both_seats) {
        if (name == name_of(seat)) {
            return seat;
        }
    }
    return std::nullopt;
}

/// One value for each seat or for each colour. Its type prevents indexing one by the other.
template <typename Side, typename Value>
struct PerSide {
    std::array<Value, 2> values{};

    constexpr Value& operator[](Side side) { return values[static_cast<std::size_t>(side)]; }
    constexpr const Value& operator[](Side side) const {
        return values[static_cast<std::size_t>(side)];
    }
    bool operator==(const PerSide&) const = default;
};

template <typename Value>
using PerSeat = PerSide<Seat, Value>;
template <typename Value>
using PerColour = PerSide<Colour, Value>;

/// The two ways of taking over the opening move. After a piece swap the stone is reflected and
/// turns White; after a side swap it stays and the players exchange colours.
enum class SwapForm : std::uint8_t { pieces, sides };

/// Converts a cell played after the swap from `form` to piece-swap form, or back.
constexpr Cell translated(Cell cell, SwapForm form) {
    return form == SwapForm::sides ? reflected(cell) : cell;
}

/// Converts a colour that moves after the swap from `form` to piece-swap form, or back.
constexpr Colour translated(Colour colour, SwapForm form) {
    return form == SwapForm::sides ? other(colour) : colour;
}

} // namespace hexarena
