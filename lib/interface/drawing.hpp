#pragma once

// Boards as SVG and as text: `diagram_of`, `to_svg`, `to_terminal`.

#include "lib/draw/svg_board.hpp"
#include "lib/draw/terminal_board.hpp"
