#pragma once

#include "lib/hex/cell.hpp"
#include "lib/hex/side.hpp"

namespace hexarena {

/// The two ways of taking over the opening move. After a piece swap the stone is reflected and
/// turns White; after a side swap it stays and the players exchange colours.
enum class SwapForm : std::uint8_t { pieces, sides };

/// Translates a cell that is played after the swap, between `form` and piece-swap form, either way.
constexpr Cell translated(Cell cell, SwapForm form) {
    return form == SwapForm::sides ? reflected(cell) : cell;
}

/// Translates a colour that moves after the swap, between `form` and piece-swap form, either way.
constexpr Colour translated(Colour colour, SwapForm form) {
    return form == SwapForm::sides ? other(colour) : colour;
}

} // namespace hexarena
