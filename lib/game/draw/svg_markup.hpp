#pragma once

// The shapes of SGF's marks, as SVG elements.

#include <string>
#include <string_view>

#include "lib/game/draw/svg_geometry.hpp"
#include "lib/game/record/markup.hpp"

namespace hexarena {

/// The outline of a mark, large enough for a move number inside. Empty for a label, a line and an
/// arrow.
std::string svg_mark(Markup::Kind kind, Pixel centre, std::string_view colour);

/// A line or an arrow between two cells. Empty for any other markup.
std::string svg_connector(const Markup& markup, const SvgGeometry& geometry);

} // namespace hexarena
