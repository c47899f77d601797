#include "lib/game/rules/board_size.hpp"

#include "lib/base/core/ascii.hpp"

namespace hexarena {

std::string to_string(BoardSize size) {
    return std::to_string(size.columns) + 'x' + std::to_string(size.rows);
}

std::optional<BoardSize> parse_board_size(std::string_view text) {
    const std::size_t mark = text.find_first_of("xX:");
    const auto columns = parse_number<int>(trim(text.substr(0, mark)));
    const auto rows = mark == text.npos ? columns : parse_number<int>(trim(text.substr(mark + 1)));
    const BoardSize size{columns.value_or(0), rows.value_or(0)};
    return size.is_valid() ? std::optional(size) : std::nullopt;
}

std::vector<Cell> rotated(std::span<const Cell> cells, BoardSize size) {
    std::vector<Cell> turned;
    turned.reserve(cells.size());
    for (const Cell cell : cells) {
        turned.push_back(rotated(cell, size));
    }
    return turned;
}

} // namespace hexarena
