#pragma once

// Boards as SVG and as text: `diagram_of`, `to_svg`, `to_terminal`.

#include "lib/game/draw/diagram.hpp"
#include "lib/game/draw/svg_board.hpp"
