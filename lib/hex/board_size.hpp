#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lib/hex/cell.hpp"

namespace hexarena {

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

/// The cell after half a turn of the board, which changes nothing about a game.
constexpr Cell rotated(Cell cell, BoardSize size) {
    return {size.columns - 1 - cell.x, size.rows - 1 - cell.y};
}

/// `COLUMNSxROWS`.
std::string to_string(BoardSize size);

/// Reads `11`, `11x9` or `11:9`. Gives nothing for other text and for sizes out of range.
std::optional<BoardSize> parse_board_size(std::string_view text);

std::vector<std::string> names_of(std::span<const Cell> cells);

/// The names of cells, with single spaces between them.
std::string to_string(std::span<const Cell> cells);

/// The same cells after half a turn of the board.
std::vector<Cell> rotated(std::span<const Cell> cells, BoardSize size);

} // namespace hexarena
