#include "lib/game/draw/svg_markup.hpp"

#include <cmath>

#include <fmt/format.h>

namespace hexarena {
namespace {

/// A path that begins at the centre of the cell.
std::string_view outline_of(Markup::Kind kind) {
    switch (kind) {
    case Markup::Kind::triangle:
        return "m0,-13 l11.3,19.5 h-22.6 z";
    case Markup::Kind::square:
        return "m-9,-9 h18 v18 h-18 z";
    case Markup::Kind::circle:
        return "m-10,0 a10,10 0 1 0 20,0 a10,10 0 1 0 -20,0";
    case Markup::Kind::cross:
        return "m-9,-9 l18,18 m0,-18 l-18,18";
    case Markup::Kind::selected:
        return "m0,-13 l13,13 l-13,13 l-13,-13 z";
    default:
        return {};
    }
}

} // namespace

std::string svg_mark(Markup::Kind kind, Pixel centre, std::string_view colour) {
    const std::string_view outline = outline_of(kind);
    return outline.empty()
               ? ""
               : fmt::format(
                     R"(<path d="M{:.1f},{:.1f} {}" fill="none" stroke="{}" stroke-width="1.6"/>)"
                     "\n",
                     centre.x, centre.y, outline, colour);
}

std::string svg_connector(const Markup& markup, const SvgGeometry& geometry) {
    if ((markup.kind != Markup::Kind::line && markup.kind != Markup::Kind::arrow) ||
        markup.cell == markup.end) {
        return {};
    }
    const Pixel from = geometry.at(markup.cell);
    const Pixel to = geometry.at(markup.end);
    std::string path = fmt::format("M{:.1f},{:.1f} L{:.1f},{:.1f}", from.x, from.y, to.x, to.y);
    if (markup.kind == Markup::Kind::arrow) {
        const double backwards = std::atan2(from.y - to.y, from.x - to.x);
        for (const double side : {-0.45, 0.45}) {
            path += fmt::format(" M{:.1f},{:.1f} l{:.1f},{:.1f}", to.x, to.y,
                                13 * std::cos(backwards + side), 13 * std::sin(backwards + side));
        }
    }
    return fmt::format(
        R"(<path d="{}" fill="none" stroke="#a626c9" stroke-width="3" stroke-linecap="round"/>)"
        "\n",
        path);
}

} // namespace hexarena
