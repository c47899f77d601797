#include "lib/engine/gtp/vertex.hpp"

#include "lib/core/ascii.hpp"

namespace hexarena {
namespace {

constexpr std::string_view go_letters = "ABCDEFGHJKLMNOPQRSTUVWXYZ";
constexpr int go_letter_count = go_letters.size();

} // namespace

std::string boardsize_command(BoardSize size) {
    const std::string command = "boardsize " + std::to_string(size.columns);
    return size.is_square() ? command : command + ' ' + std::to_string(size.rows);
}

std::string to_vertex(Cell cell, CellGrid grid, BoardSize size) {
    if (grid == CellGrid::hex) {
        return to_string(cell);
    }
    const int column = 2 * cell.x + cell.y + 1;
    std::string text;
    if (column >= go_letter_count) {
        text += go_letters[column / go_letter_count - 1];
    }
    return text + go_letters[column % go_letter_count] + std::to_string(2 * (size.rows - cell.y));
}

std::optional<Cell> parse_vertex(std::string_view text, CellGrid grid, BoardSize size) {
    const auto as_written = parse_cell(text);
    if (grid == CellGrid::hex || !as_written) {
        return as_written;
    }
    const std::string alphabet = to_lower(go_letters);
    int column = -1;
    for (std::size_t i = 0; is_letter(text[i]); ++i) {
        const std::size_t place = alphabet.find(to_lower(text[i]));
        if (place == alphabet.npos) {
            return std::nullopt;
        }
        column = (column + 1) * go_letter_count + static_cast<int>(place);
    }
    const int row = as_written->y + 1;
    const int y = size.rows - row / 2;
    const int twice_x = column - y - 1;
    if (row % 2 != 0 || twice_x % 2 != 0) {
        return std::nullopt;
    }
    return Cell{twice_x / 2, y};
}

} // namespace hexarena
