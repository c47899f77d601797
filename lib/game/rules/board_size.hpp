#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lib/game/rules/cell.hpp"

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
