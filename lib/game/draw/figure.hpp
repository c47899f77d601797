#pragma once

// The parts of SVG figures: text, boxes and legends, and a board with a title and a legend.

#include <string>
#include <string_view>
#include <vector>

#include "lib/game/draw/diagram.hpp"

namespace hexarena {

struct LegendEntry {
    std::string fill;
    std::string label;
};

/// A whole SVG file of this size, with a white background, around `content`.
std::string svg_document(double width, double height, std::string_view title,
                         std::string_view content);

/// A line of text, which is escaped. `anchor` is `start`, `middle` or `end`: the part that is at x.
std::string svg_text(double x, double y, std::string_view text, int size = 14,
                     std::string_view anchor = "start");

std::string svg_box(double x, double y, double width, double height, std::string_view fill);

/// Swatches with their labels in a row, on the baseline y.
std::string svg_legend(double x, double y, const std::vector<LegendEntry>& entries);

/// A whole SVG file of a board with marked cells, under a title, and above a legend and a remark.
std::string board_map(const Diagram& diagram, std::string_view title,
                      const std::vector<LegendEntry>& legend, std::string_view remark);

} // namespace hexarena
