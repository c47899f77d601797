#include "lib/analysis/openings/statistics.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include <range/v3/range/conversion.hpp>
#include <range/v3/view/map.hpp>

#include "lib/game/rules/board_size.hpp"
#include "lib/game/rules/game.hpp"
#include "lib/game/rules/side.hpp"

namespace hexarena {
namespace {

void count_game(Continuation& next, const GameRecord& game, const OpeningLine& line) {
    const std::size_t index = line.stones.size() - 1;
    ++next.games;
    if (line.winner) {
        next.wins.add(line.winner == both_colours[index % 2]);
    }
    if (index == 0 && line.swapped) {
        next.swaps.add(*line.swapped);
    }
    if (index == 0 && game.result) {
        next.opener_wins.add(game.result->winner == Seat::first);
    }
}

} // namespace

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

OpeningStats opening_stats(std::span<const GameRecord> games, const GameRecord& start) {
    const BoardSize size = start.rules.size;
    const std::vector<Cell> stones = opening_line(start, start.moves.size()).stones;
    const std::vector<Cell> upright = position_of(stones);
    const std::vector<Cell> turned = position_of(rotated(stones, size));
    const SwapForm form = stones.size() < start.moves.size() ? SwapForm::sides : SwapForm::pieces;

    OpeningStats stats;
    std::map<Cell, Continuation> by_cell;
    for (const GameRecord& game : games) {
        const OpeningLine line = opening_line(game, stones.size() + 1);
        if (line.stones.size() < stones.size()) {
            continue;
        }
        const auto reached = position_of(std::span(line.stones).first(stones.size()));
        if (reached != upright && reached != turned) {
            continue;
        }
        ++stats.games;
        if (line.stones.size() == stones.size()) {
            continue;
        }
        Cell cell = line.stones.back();
        Cell twin = rotated(cell, size);
        if (upright == turned ? reads_before(twin, cell) : reached == turned) {
            std::swap(cell, twin);
        }
        Continuation& next = by_cell[cell];
        next.cell = translated(cell, form);
        if (upright == turned && twin != cell) {
            next.twin = translated(twin, form);
        }
        count_game(next, game, line);
    }
    stats.continuations = by_cell | ranges::views::values | ranges::to_vector;
    std::ranges::stable_sort(stats.continuations, std::greater(), &Continuation::games);
    return stats;
}

} // namespace hexarena
