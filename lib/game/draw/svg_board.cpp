#include "lib/game/draw/svg_board.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "formats/text/unicode.hpp"
#include "lib/game/draw/svg_geometry.hpp"

namespace hexarena {
namespace {

// The shapes of SGF's marks, as SVG elements.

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

/// The outline of a mark, large enough for a move number inside. Empty for a label, a line and an
/// arrow.
std::string svg_mark(Markup::Kind kind, Pixel centre, std::string_view colour) {
    const std::string_view outline = outline_of(kind);
    return outline.empty()
               ? ""
               : fmt::format(
                     R"(<path d="M{:.1f},{:.1f} {}" fill="none" stroke="{}" stroke-width="1.6"/>)"
                     "\n",
                     centre.x, centre.y, outline, colour);
}

/// A line or an arrow between two cells. Empty for any other markup.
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

constexpr std::string_view ink = "#222";
constexpr std::string_view chain_colour = "#12a150";

struct BoardColours {
    std::string_view board;
    PerColour<std::string_view> stone;
    PerColour<std::string_view> on_stone;
};

BoardColours colours_of(const SvgStyle& style) {
    // The lattice is a sheet to print and to play on with a pencil.
    const bool paper = style.grid == SvgStyle::Grid::polygon;
    if (style.palette == SvgStyle::Palette::red_blue) {
        return {paper ? "#fff" : "#f1f0ec", {{"#d12f2f", "#1f62c9"}}, {{"#fff", "#fff"}}};
    }
    return {paper ? "#fff" : "#e6c98f", {{ink, "#fff"}}, {{"#fff", ink}}};
}

std::string point_list(const std::vector<Pixel>& pixels) {
    std::string text;
    for (const Pixel pixel : pixels) {
        text += fmt::format("{}{:.1f},{:.1f}", text.empty() ? "" : " ", pixel.x, pixel.y);
    }
    return text;
}

/// A number inside a mark is small, and a long label shrinks until it fits its cell.
int font_size(std::string_view label, bool is_in_mark) {
    const int width = display_width(label);
    return is_in_mark ? 10 : width <= 3 ? 14 : std::clamp(64 / width, 6, 11);
}

class BoardPicture {
public:
    BoardPicture(const Diagram& diagram, const SvgStyle& style)
        : diagram_(diagram), style_(style), size_(diagram.board.size()),
          colours_(colours_of(style)),
          geometry_(size_, style.orientation, edge_rim + (style.coordinates ? 0.75 : 0.1)) {}

    std::string draw() {
        const auto [board_width, board_height] = geometry_.extent();
        const std::string caption = printable(diagram_.caption);
        const double width = std::max(board_width, 8.5 * display_width(caption));
        const double height = board_height + (caption.empty() ? 0 : 26);
        for (const Markup& mark : diagram_.markup) {
            if (mark.kind != Markup::Kind::line && mark.kind != Markup::Kind::arrow) {
                markup_.emplace(mark.cell, &mark);
            }
        }
        svg_ = fmt::format(
            R"(<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{0:.0f}" height="{1:.0f}" )"
            R"(viewBox="0 0 {0:.0f} {1:.0f}" font-family="Helvetica, Arial, sans-serif" )"
            R"(text-anchor="middle" stroke-linejoin="round">)"
            "\n<title>{2}</title>\n",
            width, height,
            escape_markup(
                printable(style_.title.empty() ? "Hex, " + to_string(size_) : style_.title)));
        // Coordinates must be legible on a dark page too.
        svg_ += R"(<rect width="100%" height="100%" rx="8" fill="#fff"/>)"
                "\n";
        draw_edges();
        if (style_.grid == SvgStyle::Grid::cells) {
            draw_cells();
        } else {
            draw_lattice();
        }
        draw_chain();
        for (int index = 0; index < size_.cell_count(); ++index) {
            draw_content(size_.cell_at(index));
        }
        for (const Markup& mark : diagram_.markup) {
            svg_ += svg_connector(mark, geometry_);
        }
        if (style_.coordinates) {
            draw_coordinates();
        }
        if (!caption.empty()) {
            text({width / 2, board_height + 10}, caption, ink, 15);
        }
        return svg_ + "</svg>\n";
    }

private:
    static constexpr double edge_rim = 0.92;

    void draw_edges() {
        const std::vector<Pixel> outer = geometry_.rhombus(edge_rim);
        const std::vector<Pixel> inner =
            geometry_.rhombus(style_.grid == SvgStyle::Grid::cells ? 0 : 0.66);
        for (std::size_t side = 0; side < outer.size(); ++side) {
            const std::size_t next = (side + 1) % outer.size();
            const std::string_view owner =
                colours_.stone[side % 2 == 0 ? Colour::black : Colour::white];
            polygon({outer[side], outer[next], inner[next], inner[side]},
                    diagram_.board.has_free_sides() ? "#aaa" : owner);
        }
    }

    void draw_cells() {
        for (int index = 0; index < size_.cell_count(); ++index) {
            const Cell cell = size_.cell_at(index);
            const std::string fill = mark_at(cell).fill;
            polygon(geometry_.hexagon(cell), fill.empty() ? colours_.board : fill);
        }
    }

    void draw_lattice() {
        std::string path;
        for (int index = 0; index < size_.cell_count(); ++index) {
            const Cell cell = size_.cell_at(index);
            for (const Cell neighbour : neighbours(cell)) {
                if (cell < neighbour && size_.contains(neighbour)) {
                    path += 'M' + point_list({geometry_.at(cell), geometry_.at(neighbour)});
                }
            }
        }
        svg_ += fmt::format(R"(<path d="{}" fill="none" stroke="{}"/>)"
                            "\n",
                            path, ink);
        for (int index = 0; index < size_.cell_count(); ++index) {
            const Cell cell = size_.cell_at(index);
            const CellMark mark = mark_at(cell);
            const bool plain = mark.fill.empty() && mark.label.empty();
            circle(cell, plain ? 1.8 : 16,
                   plain               ? ink
                   : mark.fill.empty() ? colours_.board
                                       : mark.fill,
                   "none");
        }
    }

    /// Draws the winning chain as a band under the stones, so that their numbers stay legible.
    void draw_chain() {
        std::vector<Pixel> centres;
        for (const Cell cell : diagram_.board.winning_chain()) {
            centres.push_back(geometry_.at(cell));
            circle(cell, 19, chain_colour, "none");
        }
        if (!centres.empty()) {
            svg_ +=
                fmt::format(R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="16"/>)"
                            "\n",
                            point_list(centres), chain_colour);
        }
    }

    void draw_content(Cell cell) {
        const auto stone = diagram_.board.at(cell);
        const std::string_view text_colour = stone ? colours_.on_stone[*stone] : ink;
        std::string label = printable(mark_at(cell).label);
        if (stone) {
            circle(cell, 15, colours_.stone[*stone], ink);
        }
        const bool is_marked = markup_.contains(cell);
        if (is_marked && !stone && style_.grid == SvgStyle::Grid::polygon) {
            circle(cell, 14, colours_.board, "none");
        }
        bool is_crossed = false;
        for (auto [mark, end] = markup_.equal_range(cell); mark != end; ++mark) {
            label = mark->second->text.empty() ? label : printable(mark->second->text);
            is_crossed = is_crossed || mark->second->kind == Markup::Kind::cross;
            svg_ += svg_mark(mark->second->kind, geometry_.at(cell), text_colour);
        }
        const bool has_label = is_marked && !label.empty();
        const auto number = diagram_.move_numbers.find(cell);
        if (label.empty() && !is_crossed && style_.move_numbers &&
            number != diagram_.move_numbers.end()) {
            label = std::to_string(number->second);
        }
        const bool is_last = cell == diagram_.last_move;
        if (!label.empty()) {
            text(geometry_.at(cell), label, text_colour, font_size(label, is_marked && !has_label),
                 is_last && !has_label);
        } else if (is_last && !is_marked) {
            circle(cell, 4, text_colour, "none");
        }
    }

    void draw_coordinates() {
        constexpr double distance = edge_rim + 0.38;
        for (int x = 0; x < size_.columns; ++x) {
            for (const double y : {-distance, size_.rows - 1 + distance}) {
                text(geometry_.at(BoardPoint{double(x), y}), column_name(x), ink, 14);
            }
        }
        for (int y = 0; y < size_.rows; ++y) {
            for (const double x : {-distance, size_.columns - 1 + distance}) {
                text(geometry_.at(BoardPoint{x, double(y)}), std::to_string(y + 1), ink, 14);
            }
        }
    }

    CellMark mark_at(Cell cell) const {
        const auto found = diagram_.marks.find(cell);
        return found == diagram_.marks.end() ? CellMark{} : found->second;
    }

    void polygon(const std::vector<Pixel>& corners, std::string_view fill) {
        svg_ += fmt::format(R"(<polygon points="{}" fill="{}" stroke="{}"/>)"
                            "\n",
                            point_list(corners), escape_markup(fill), ink);
    }

    void circle(Cell cell, double radius, std::string_view fill, std::string_view stroke) {
        const Pixel centre = geometry_.at(cell);
        svg_ += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{}" fill="{}" stroke="{}"/>)"
                            "\n",
                            centre.x, centre.y, radius, escape_markup(fill), stroke);
    }

    void text(Pixel centre, std::string_view words, std::string_view fill, int size,
              bool emphasised = false) {
        svg_ += fmt::format(R"(<text x="{:.1f}" y="{:.1f}" font-size="{}" fill="{}"{}>{}</text>)"
                            "\n",
                            centre.x, centre.y + 0.35 * size, size, fill,
                            emphasised ? R"( font-weight="bold" text-decoration="underline")" : "",
                            escape_markup(words));
    }

    const Diagram& diagram_;
    const SvgStyle& style_;
    BoardSize size_;
    BoardColours colours_;
    SvgGeometry geometry_;
    std::multimap<Cell, const Markup*> markup_; ///< All but lines and arrows.
    std::string svg_;
};

} // namespace

std::string to_svg(const Diagram& diagram, const SvgStyle& style) {
    return BoardPicture(diagram, style).draw();
}

} // namespace hexarena
