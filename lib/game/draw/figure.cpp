#include "lib/game/draw/figure.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "formats/text/unicode.hpp"
#include "lib/game/draw/svg_board.hpp"
#include "lib/game/draw/svg_geometry.hpp"

namespace hexarena {
namespace {

/// A generous estimate, since the viewer chooses the font.
double text_width(std::string_view text, int size) {
    return 0.56 * size * display_width(printable(text));
}

double width_in_legend(const LegendEntry& entry) {
    return 34 + text_width(entry.label, 13);
}

} // namespace

std::string svg_document(double width, double height, std::string_view title,
                         std::string_view content) {
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{0:.0f}" height="{1:.0f}" )"
        R"(viewBox="0 0 {0:.0f} {1:.0f}" font-family="Helvetica, Arial, sans-serif">)"
        "\n<title>{2}</title>\n{3}{4}</svg>\n",
        width, height, escape_markup(printable(title)), svg_box(0, 0, width, height, "#fff"),
        content);
}

std::string svg_text(double x, double y, std::string_view text, int size, std::string_view anchor) {
    return fmt::format(
        R"(<text x="{:.1f}" y="{:.1f}" font-size="{}" text-anchor="{}" fill="#222">{}</text>)"
        "\n",
        x, y, size, anchor, escape_markup(printable(text)));
}

std::string svg_box(double x, double y, double width, double height, std::string_view fill) {
    return fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}"/>)"
                       "\n",
                       x, y, width, height, fill);
}

std::string svg_legend(double x, double y, const std::vector<LegendEntry>& entries) {
    std::string svg;
    for (const LegendEntry& entry : entries) {
        svg += svg_box(x, y - 12, 15, 15, "#888") + svg_box(x + 1, y - 11, 13, 13, entry.fill) +
               svg_text(x + 21, y, entry.label, 13);
        x += width_in_legend(entry);
    }
    return svg;
}

std::string board_map(const Diagram& diagram, std::string_view title,
                      const std::vector<LegendEntry>& legend, std::string_view remark) {
    constexpr double margin = 16;
    constexpr double top = 40;
    constexpr double rim_with_coordinates = 1.7;
    const SvgStyle style{.move_numbers = false, .title = std::string(title)};
    const Pixel board =
        SvgGeometry(diagram.board.size(), style.orientation, rim_with_coordinates).extent();
    double legend_width = 0;
    for (const LegendEntry& entry : legend) {
        legend_width += width_in_legend(entry);
    }
    const double widest_text =
        std::max({text_width(title, 17), text_width(remark, 12), legend_width});
    const double bottom = top + board.y;
    return svg_document(
        std::max(board.x, widest_text + 2 * margin), bottom + (remark.empty() ? 36 : 58), title,
        svg_text(margin, 27, title, 17) +
            fmt::format("<g transform=\"translate(0 {})\">\n{}</g>\n", top,
                        to_svg(diagram, style)) +
            svg_legend(margin, bottom + 20, legend) + svg_text(margin, bottom + 44, remark, 12));
}

} // namespace hexarena
