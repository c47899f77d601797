#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "lib/hex/board_size.hpp"
#include "lib/values/gtp_dialect.hpp"

namespace hexarena {

/// With one number for a square board, since some engines refuse a second.
std::string boardsize_command(BoardSize size);

/// A cell as an engine with this grid names it.
std::string to_vertex(Cell cell, CellGrid grid, BoardSize size);

/// The inverse of `to_vertex`. The cell may lie off the board.
std::optional<Cell> parse_vertex(std::string_view text, CellGrid grid, BoardSize size);

} // namespace hexarena
