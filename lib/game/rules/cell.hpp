#pragma once

#include <array>
#include <compare>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace hexarena {

/// A cell, counted from 0: a1 is {0, 0}, in the acute corner at the top left.
struct Cell {
    int x = 0;
    int y = 0;

    auto operator<=>(const Cell&) const = default;
};

/// The six cells that touch `cell`, in order around it. Some may lie off the board.
constexpr std::array<Cell, 6> neighbours(Cell cell) {
    const auto [x, y] = cell;
    return {{{x + 1, y}, {x, y + 1}, {x - 1, y + 1}, {x - 1, y}, {x, y - 1}, {x + 1, y - 1}}};
}

/// The mirror image in the long diagonal, as a swap makes it.
constexpr Cell reflected(Cell cell) {
    return {cell.y, cell.x};
}

/// The letters of a column: `a` to `z`, including `i`, then `aa`.
std::string column_name(int x);

/// The name of a cell, such as `c2`.
std::string to_string(Cell cell);

/// Parses a cell's name in either case. The cell may lie off every board, so that callers can
/// report that instead of a syntax error.
std::optional<Cell> parse_cell(std::string_view name);

std::vector<std::string> names_of(std::span<const Cell> cells);

/// The names of cells, with single spaces between them.
std::string to_string(std::span<const Cell> cells);

} // namespace hexarena
