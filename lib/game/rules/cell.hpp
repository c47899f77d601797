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

/// The shape of a board, and the numbering of its cells row by row.
struct BoardSize {
    static constexpr int longest_side = 63;

    int columns = 11;
    int rows = 11;

    auto operator<=>(const BoardSize&) const = default;

    constexpr bool is_valid() const {
        return columns >= 1 && rows >= 1 && columns <= longest_side && rows <= longest_side;
    }
    constexpr bool is_square() const { return columns == rows; }
    constexpr int cell_count() const { return columns * rows; }
    constexpr bool contains(Cell cell) const {
        return cell.x >= 0 && cell.y >= 0 && cell.x < columns && cell.y < rows;
    }
    constexpr int index_of(Cell cell) const { return cell.y * columns + cell.x; }
    constexpr Cell cell_at(int index) const { return {index % columns, index / columns}; }
};

/// The board after a piece swap.
constexpr BoardSize reflected(BoardSize size) {
    return {size.rows, size.columns};
}

/// The cell after rotating the board by 180 degrees, which gives an equivalent game.
constexpr Cell rotated(Cell cell, BoardSize size) {
    return {size.columns - 1 - cell.x, size.rows - 1 - cell.y};
}

/// The size as `COLUMNSxROWS`.
std::string to_string(BoardSize size);

/// Parses `11`, `11x9` or `11:9`. Returns nothing for other text and for sizes out of range.
std::optional<BoardSize> parse_board_size(std::string_view text);

/// The same cells after rotating the board by 180 degrees.
std::vector<Cell> rotated(std::span<const Cell> cells, BoardSize size);

} // namespace hexarena
