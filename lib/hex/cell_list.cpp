#include "lib/hex/cell_list.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hexarena {

std::vector<std::string> names_of(std::span<const Cell> cells) {
    std::vector<std::string> names;
    names.reserve(cells.size());
    for (const Cell cell : cells) {
        names.push_back(to_string(cell));
    }
    return names;
}

std::string to_string(std::span<const Cell> cells) {
    return fmt::to_string(fmt::join(names_of(cells), " "));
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
