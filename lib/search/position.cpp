#include "lib/search/position.hpp"

#include <algorithm>

namespace hexarena {

Cell random_empty_cell(const Board& board, Random& random) {
    while (true) {
        const Cell cell{static_cast<int>(random.below(board.size().columns)),
                        static_cast<int>(random.below(board.size().rows))};
        if (board.is_empty(cell)) {
            return cell;
        }
    }
}

std::vector<Cell> connecting_cells(const Board& board, Colour colour) {
    const BoardSize size = board.size();
    const int shortest_chain = std::min(size.columns, size.rows);
    std::vector<Cell> cells;
    if (board.stone_count(colour) + 1 < shortest_chain) {
        return cells;
    }
    const auto is_own_stone = [&](Cell cell) {
        return size.contains(cell) && board.at(cell) == colour;
    };
    Board trial = board;
    for (const Cell cell : board.empty_cells()) {
        if (shortest_chain == 1 || std::ranges::any_of(neighbours(cell), is_own_stone)) {
            trial = board;
            trial.place(cell, colour);
            if (trial.winner() == colour) {
                cells.push_back(cell);
            }
        }
    }
    return cells;
}

std::vector<Cell> urgent_cells(const Position& position) {
    const auto wins = connecting_cells(position.board, position.to_move);
    return wins.empty() ? connecting_cells(position.board, other(position.to_move)) : wins;
}

} // namespace hexarena
