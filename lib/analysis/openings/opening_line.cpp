#include "lib/analysis/openings/opening_line.hpp"

#include <algorithm>

#include "lib/hex/game.hpp"
#include "lib/hex/side.hpp"

namespace hexarena {

OpeningLine opening_line(const GameRecord& record, std::size_t depth) {
    const std::vector<Move>& moves = record.moves;
    const bool has_swap = moves.size() > 1 && moves[1].is_swap();
    const SwapForm form = has_swap ? SwapForm::sides : SwapForm::pieces;
    OpeningLine line;
    for (const Move move : moves) {
        if (move.is_pass() || line.stones.size() == depth) {
            break;
        }
        if (move.is_stone()) {
            line.stones.push_back(line.stones.empty() ? move.cell : translated(move.cell, form));
        }
    }
    if (record.result) {
        line.winner = translated(colour_of(record.result->winner), form);
    }
    line.swapped = swap_decision(record.rules, moves, record.opening_length);
    return line;
}

std::vector<Cell> position_of(std::span<const Cell> stones) {
    std::vector<Cell> position;
    for (std::size_t first = 0; first < both_colours.size(); ++first) {
        const auto start = std::ssize(position);
        for (std::size_t index = first; index < stones.size(); index += 2) {
            position.push_back(stones[index]);
        }
        std::sort(position.begin() + start, position.end());
    }
    return position;
}

} // namespace hexarena
