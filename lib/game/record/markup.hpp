#pragma once

#include <cstdint>
#include <string>

#include "lib/game/rules/cell.hpp"

namespace hexarena {

/// A mark or a label that an annotator has put on one position of a game.
struct Markup {
    enum class Kind : std::uint8_t {
        label,
        triangle,
        square,
        circle,
        cross,
        selected,
        line,
        arrow
    };

    Kind kind = Kind::label;
    std::size_t move_count = 0; ///< It belongs to the position after so many moves.
    Cell cell;
    Cell end;         ///< Where a line or an arrow leads.
    std::string text; ///< Of a label.

    bool operator==(const Markup&) const = default;
};

} // namespace hexarena
