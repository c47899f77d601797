#pragma once

#include <vector>

#include "lib/game/draw/svg_board.hpp"
#include "lib/game/rules/cell.hpp"

namespace hexarena {

/// A place on the board in its own skew coordinates: whole numbers are the centres of cells.
struct BoardPoint {
    double x = 0;
    double y = 0;
};

/// A place in a picture, in pixels from its top left.
struct Pixel {
    double x = 0;
    double y = 0;
};

/// Where the parts of a board lie in its picture.
class SvgGeometry {
public:
    /// The distance between neighbouring cells, in pixels.
    static constexpr double pitch = 40;

    /// `rim` is how far beyond the outer cells' centres the picture must reach, in rows.
    SvgGeometry(BoardSize size, SvgStyle::Orientation orientation, double rim);

    /// The width and height of the picture.
    Pixel extent() const { return extent_; }
    Pixel at(BoardPoint point) const;
    Pixel at(Cell cell) const { return at(BoardPoint{double(cell.x), double(cell.y)}); }

    /// The six corners of a cell.
    std::vector<Pixel> hexagon(Cell cell) const;

    /// The corners of the rhombus that lies `rim` rows outside the outer cells' centres, clockwise
    /// from the corner at a1.
    std::vector<Pixel> rhombus(double rim) const;

private:
    BoardSize size_;
    Pixel along_row_;
    Pixel along_column_;
    Pixel origin_;
    Pixel extent_;
};

} // namespace hexarena
