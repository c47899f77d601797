#include "lib/search/sparring/sparring_player.hpp"

#include <algorithm>
#include <array>

namespace hexarena {
namespace {

Cell in_either_rotation(Cell cell, BoardSize size, Random& random) {
    const Cell on_board{std::min(cell.x, size.columns - 1), std::min(cell.y, size.rows - 1)};
    return random.below(2) == 0 ? on_board : rotated(on_board, size);
}

} // namespace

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

Cell fair_opening(const Rules& rules, Random& random) {
    const std::array<Cell, 4> choices{{{0, 1}, {0, 2}, {2, 1}, {rules.size.columns - 1, 0}}};
    return in_either_rotation(choices[random.below(choices.size())], rules.size, random);
}

Cell weakest_opening(const Rules& rules, Random& random) {
    return in_either_rotation({0, 0}, rules.size, random);
}

std::optional<Move> SparringPlayer::choose(FreeGame& game, Colour colour, SearchDeadline deadline) {
    last_choice_ = {};
    const Rules& rules = game.rules();
    const Position& position = game.position_for(colour);
    if (position.board.winner()) {
        return std::nullopt;
    }
    if (rules.variant.stones && position.board.stone_count(colour) >= *rules.variant.stones) {
        return Move::pass();
    }
    if (game.is_at_start() && colour == Colour::black) {
        if (rules.variant.beck) {
            return Move::stone(weakest_opening(rules, random_));
        }
        if (rules.allows_swap() && level_ != Level::random) {
            return Move::stone(fair_opening(rules, random_));
        }
    }
    if (const auto stone = game.swappable_stone(colour);
        stone && rules.allows_swap() && is_strong_opening(*stone, rules) &&
        connecting_cells(position.board, colour).empty()) {
        return Move::swap();
    }
    last_choice_ = chooser_.choose(position, deadline, random_);
    return Move::stone(last_choice_.cell);
}

} // namespace hexarena
