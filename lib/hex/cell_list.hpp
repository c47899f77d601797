#pragma once

#include <span>
#include <string>
#include <vector>

#include "lib/hex/board_size.hpp"

namespace hexarena {

std::vector<std::string> names_of(std::span<const Cell> cells);

/// The names of cells, with single spaces between them.
std::string to_string(std::span<const Cell> cells);

/// The same cells after half a turn of the board.
std::vector<Cell> rotated(std::span<const Cell> cells, BoardSize size);

} // namespace hexarena
