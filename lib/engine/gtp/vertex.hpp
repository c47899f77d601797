#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "lib/hex/board_size.hpp"
#include "lib/values/gtp_dialect.hpp"

namespace hexarena {

/// The `boardsize` command. It has one number for a square board, since some engines refuse a
/// second.
std::string boardsize_command(BoardSize size);

/// The name of a cell for an engine that uses this grid.
std::string to_vertex(Cell cell, CellGrid grid, BoardSize size);

/// The inverse of `to_vertex`. The cell may lie off the board.
std::optional<Cell> parse_vertex(std::string_view text, CellGrid grid, BoardSize size);

} // namespace hexarena
