#pragma once

#include <cstdint>
#include <string>

#include "lib/game/draw/diagram.hpp"

namespace hexarena {

struct SvgStyle {
    enum class Grid : std::uint8_t {
        cells,   ///< Stones in hexagons.
        polygon, ///< Piet Hein's form of 1942: stones on the crossings of a triangular lattice.
    };
    enum class Orientation : std::uint8_t {
        flat,    ///< Row 1 along the top.
        diamond, ///< The long diagonal is horizontal, with a1 on the left.
    };
    enum class Palette : std::uint8_t { black_white, red_blue };

    Grid grid = Grid::cells;
    Orientation orientation = Orientation::flat;
    Palette palette = Palette::black_white;
    bool coordinates = true;
    bool move_numbers = true; ///< Without them the last move gets a dot.
    std::string title;        ///< For screen readers and tooltips.
};

/// Draws the position as one `<svg>` element. It is a complete file, and can also be embedded in a
/// page because it has no ids, styles or scripts. Labels, fills and the title are escaped.
std::string to_svg(const Diagram& diagram, const SvgStyle& style = {});

} // namespace hexarena
