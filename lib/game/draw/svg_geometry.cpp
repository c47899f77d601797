#include "lib/game/draw/svg_geometry.hpp"

#include <algorithm>
#include <numbers>

namespace hexarena {

SvgGeometry::SvgGeometry(BoardSize size, SvgStyle::Orientation orientation, double rim)
    : size_(size) {
    constexpr double half = pitch / 2;
    constexpr double height = half * std::numbers::sqrt3;
    const bool flat = orientation == SvgStyle::Orientation::flat;
    along_row_ = flat ? Pixel{pitch, 0} : Pixel{height, -half};
    along_column_ = flat ? Pixel{half, height} : Pixel{height, half};
    const std::vector<Pixel> corners = rhombus(rim);
    const auto [left, right] = std::ranges::minmax(corners, {}, &Pixel::x);
    const auto [top, bottom] = std::ranges::minmax(corners, {}, &Pixel::y);
    origin_ = {-left.x, -top.y};
    extent_ = {right.x - left.x, bottom.y - top.y};
}

Pixel SvgGeometry::at(BoardPoint point) const {
    return {origin_.x + point.x * along_row_.x + point.y * along_column_.x,
            origin_.y + point.x * along_row_.y + point.y * along_column_.y};
}

std::vector<Pixel> SvgGeometry::hexagon(Cell cell) const {
    // Each corner is the middle of three cells that touch one another.
    const std::array<Cell, 6> around = neighbours(cell);
    std::vector<Pixel> corners;
    for (std::size_t index = 0; index < around.size(); ++index) {
        const Cell one = around[index];
        const Cell next = around[(index + 1) % around.size()];
        corners.push_back(
            at(BoardPoint{(cell.x + one.x + next.x) / 3.0, (cell.y + one.y + next.y) / 3.0}));
    }
    return corners;
}

std::vector<Pixel> SvgGeometry::rhombus(double rim) const {
    const double right = size_.columns - 1 + rim;
    const double bottom = size_.rows - 1 + rim;
    return {at(BoardPoint{-rim, -rim}), at(BoardPoint{right, -rim}), at(BoardPoint{right, bottom}),
            at(BoardPoint{-rim, bottom})};
}

} // namespace hexarena
