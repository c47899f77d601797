#include "lib/analysis/openings/statistics.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include <range/v3/range/conversion.hpp>
#include <range/v3/view/map.hpp>

#include "lib/game/rules/game.hpp"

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

OpeningCounter::OpeningCounter(const GameRecord& start) : size_(start.rules.size) {
    const std::vector<Cell> stones = opening_line(start, start.moves.size()).stones;
    upright_ = position_of(stones);
    turned_ = position_of(rotated(stones, size_));
    form_ = stones.size() < start.moves.size() ? SwapForm::sides : SwapForm::pieces;
}

void OpeningCounter::add(const GameRecord& game) {
    const std::size_t depth = upright_.size();
    const OpeningLine line = opening_line(game, depth + 1);
    if (line.stones.size() < depth) {
        return;
    }
    const auto reached = position_of(std::span(line.stones).first(depth));
    if (reached != upright_ && reached != turned_) {
        return;
    }
    ++games_;
    if (line.stones.size() == depth) {
        return;
    }
    Cell cell = line.stones.back();
    Cell twin = rotated(cell, size_);
    if (upright_ == turned_ ? reads_before(twin, cell) : reached == turned_) {
        std::swap(cell, twin);
    }
    Continuation& next = by_cell_[cell];
    next.cell = translated(cell, form_);
    if (upright_ == turned_ && twin != cell) {
        next.twin = translated(twin, form_);
    }
    count_game(next, game, line);
}

OpeningStats OpeningCounter::stats() const {
    OpeningStats stats{games_, by_cell_ | ranges::views::values | ranges::to_vector};
    std::ranges::stable_sort(stats.continuations, std::greater(), &Continuation::games);
    return stats;
}

OpeningStats opening_stats(std::span<const GameRecord> games, const GameRecord& start) {
    OpeningCounter counter(start);
    for (const GameRecord& game : games) {
        counter.add(game);
    }
    return counter.stats();
}

} // namespace hexarena
