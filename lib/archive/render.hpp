#pragma once

#include <filesystem>
#include <iosfwd>

#include "lib/archive/chosen_game.hpp"
#include "lib/draw/svg_style.hpp"

namespace hexarena {

struct RenderOptions {
    /// Without sources, the empty board of the selection's size.
    PositionChoice choice;
    SvgStyle style;
    std::filesystem::path output; ///< Empty for standard output.
};

/// Writes a position as SVG and returns the exit status.
int render_game(const RenderOptions& options, std::ostream& out);

} // namespace hexarena
