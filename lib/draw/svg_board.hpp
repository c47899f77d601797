#pragma once

#include <string>

#include "lib/draw/diagram.hpp"
#include "lib/draw/svg_style.hpp"

namespace hexarena {

/// One `<svg>` element, which is a whole file and may also stand in a page: it has no ids, styles
/// or scripts. Labels, fills and the title are escaped.
std::string to_svg(const Diagram& diagram, const SvgStyle& style = {});

} // namespace hexarena
