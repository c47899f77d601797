#include "lib/hex/cell_list.hpp"

namespace hexarena {

std::string to_string(std::span<const Cell> cells) {
    std::string text;
    for (const Cell cell : cells) {
        text += (text.empty() ? "" : " ") + to_string(cell);
    }
    return text;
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
