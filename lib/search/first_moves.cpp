#include "lib/search/first_moves.hpp"

#include <algorithm>
#include <array>

namespace hexarena {
namespace {

Cell in_either_rotation(Cell cell, BoardSize size, Random& random) {
    const Cell on_board{std::min(cell.x, size.columns - 1), std::min(cell.y, size.rows - 1)};
    return random.below(2) == 0 ? on_board : rotated(on_board, size);
}

/// A first stone that is about as good to keep as to swap.
Cell fair_opening(const Rules& rules, Random& random) {
    const std::array<Cell, 4> choices{{{0, 1}, {0, 2}, {2, 1}, {rules.size.columns - 1, 0}}};
    return in_either_rotation(choices[random.below(choices.size())], rules.size, random);
}

/// The worst first stone for Black: an acute corner, which Beck proved to lose.
Cell weakest_opening(const Rules& rules, Random& random) {
    return in_either_rotation({0, 0}, rules.size, random);
}

} // namespace

std::optional<Cell> ruled_first_stone(const Rules& rules, bool plays_at_random, Random& random) {
    if (rules.variant.beck) {
        return weakest_opening(rules, random);
    }
    if (rules.allows_swap() && !plays_at_random) {
        return fair_opening(rules, random);
    }
    return std::nullopt;
}

bool is_strong_opening(Cell cell, const Rules& rules) {
    const auto [columns, rows] = rules.size;
    if (rules.variant.free_sides) {
        return cell.x > 0 && cell.y > 0 && cell.x < columns - 1 && cell.y < rows - 1;
    }
    if (columns != rows) {
        // Whoever has the shorter way wins, with or without the first move.
        return rows < columns;
    }
    const auto [x, y] = 2 * cell.y < rows ? cell : rotated(cell, rules.size);
    if (x + y == columns - 1 || (rows == 3 && y == 1)) {
        return true;
    }
    if (y == 0 || rows <= 4) {
        return false;
    }
    if (y == 1) {
        return rows <= 6 ? x > 0 : x >= columns - 3 || (rows <= 8 && x == 2);
    }
    if (y == 2 && rows != 6) {
        return x > 0 && (x < columns - 1 || rows > 7);
    }
    return true;
}

bool is_worth_swapping(Cell stone, const Rules& rules, const Position& position) {
    return is_strong_opening(stone, rules) &&
           connecting_cells(position.board, position.to_move).empty();
}

} // namespace hexarena
