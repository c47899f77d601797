#include "lib/game/rules/cell.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lib/base/core/ascii.hpp"

namespace hexarena {
namespace {

constexpr int alphabet_length = 26;

} // namespace

std::string column_name(int x) {
    std::string name;
    for (int rest = x + 1; rest > 0; rest = (rest - 1) / alphabet_length) {
        name.insert(name.begin(), static_cast<char>('a' + (rest - 1) % alphabet_length));
    }
    return name;
}

std::string to_string(Cell cell) {
    return column_name(cell.x) + std::to_string(cell.y + 1);
}

std::optional<Cell> parse_cell(std::string_view name) {
    constexpr std::size_t most_letters = 2;
    constexpr std::size_t most_digits = 3;
    std::size_t letters = 0;
    int column = 0;
    for (; letters < name.size() && letters < most_letters && is_letter(name[letters]); ++letters) {
        column = column * alphabet_length + (to_lower(name[letters]) - 'a' + 1);
    }
    const std::string_view digits = name.substr(letters);
    if (letters == 0 || digits.empty() || digits.size() > most_digits) {
        return std::nullopt;
    }
    int row = 0;
    for (const char digit : digits) {
        if (!is_digit(digit)) {
            return std::nullopt;
        }
        row = 10 * row + (digit - '0');
    }
    return Cell{column - 1, row - 1};
}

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
