#include "lib/analysis/openings/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include <fmt/format.h>
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/map.hpp>

#include "lib/base/messages/phrases.hpp"
#include "lib/game/draw/figure.hpp"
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

constexpr const char* no_data_fill = "#c9c9c9";

/// The scale runs from -1 to 1.
Shade shade_at(double place) {
    return {place < 0 ? std::array{238, 126, 44} : std::array{43, 116, 226},
            0.65 * std::min(std::abs(place), 1.0)};
}

std::string fill_on_white(const Shade& shade) {
    std::string fill = "#";
    for (const int channel : shade.rgb) {
        fill += fmt::format("{:02x}", std::lround(255 + (channel - 255) * shade.opacity));
    }
    return fill;
}

/// Win rates lie much closer to a half than swap rates do, so their scale is narrower.
double half_range_of(OpeningFigure figure) {
    return figure == OpeningFigure::swaps ? 0.5 : 0.25;
}

Shade count_shade(std::int64_t games, std::int64_t most) {
    return shade_at(std::log1p(games) / std::log1p(most));
}

CellMark heat_mark(const Heat& heat) {
    constexpr double widest_label = 99'999;
    return {fill_on_white(heat.shade), heat.value > widest_label
                                           ? fmt::format("{}k", heat.games / 1000)
                                           : fmt::format("{:.0f}", heat.value)};
}

std::vector<LegendEntry> map_legend(OpeningFigure figure, std::int64_t least_games,
                                    std::int64_t most_games) {
    if (figure == OpeningFigure::games) {
        return {{fill_on_white(count_shade(1, most_games)), "1 game"},
                {fill_on_white(shade_at(1)), counted(most_games, "game")},
                {no_data_fill, "not played"}};
    }
    std::vector<LegendEntry> legend;
    for (const int side : {-1, 0, 1}) {
        legend.push_back({fill_on_white(shade_at(side)),
                          fmt::format("{:.0f}%", 50 + 100 * side * half_range_of(figure))});
    }
    legend.push_back({no_data_fill, "under " + counted(least_games, "game")});
    return legend;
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

Heat heat_of(const OpeningStats& stats, const Continuation& next, OpeningFigure figure) {
    if (figure == OpeningFigure::games) {
        return {static_cast<double>(next.games), next.games,
                count_shade(next.games, stats.continuations.front().games)};
    }
    const Proportion& rate = figure == OpeningFigure::swaps  ? next.swaps
                             : figure == OpeningFigure::wins ? next.wins
                                                             : next.opener_wins;
    return {100 * rate.share(), rate.trials,
            shade_at(rate.trials > 0 ? (rate.share() - 0.5) / half_range_of(figure) : 0)};
}

std::string describe_start(const GameRecord& start) {
    return to_string(start.rules.size) +
           (start.moves.empty() ? "" : " after " + to_string(start.moves));
}

std::string opening_map(const OpeningStats& stats, const GameRecord& start, OpeningFigure figure,
                        std::int64_t least_games) {
    Diagram diagram = diagram_of(start);
    for (const Cell cell : diagram.board.empty_cells()) {
        diagram.marks[cell] = {no_data_fill, ""};
    }
    const std::int64_t most = stats.continuations.empty() ? 1 : stats.continuations.front().games;
    bool has_twins = false;
    for (const Continuation& next : stats.continuations) {
        const Heat heat = heat_of(stats, next, figure);
        if (figure == OpeningFigure::games || heat.games >= least_games) {
            diagram.marks[next.cell] = diagram.marks[next.twin.value_or(next.cell)] =
                heat_mark(heat);
        }
        has_twins = has_twins || next.twin;
    }
    constexpr std::array subjects{"how often the next stone wins",
                                  "how often the first stone is swapped", "games by next stone",
                                  "how often the opener wins"};
    return board_map(
        diagram, fmt::format("{}: {}", describe_start(start), subjects[static_cast<int>(figure)]),
        map_legend(figure, least_games, most),
        counted(stats.games, "game") +
            (has_twins ? ". A cell and its rotation show the same games." : "."));
}

} // namespace hexarena
