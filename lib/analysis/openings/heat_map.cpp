#include "lib/analysis/openings/heat_map.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include <fmt/format.h>

#include "lib/base/messages/phrases.hpp"
#include "lib/game/draw/figure.hpp"

namespace hexarena {
namespace {

constexpr const char* no_data_fill = "#c9c9c9";

/// From blue at -1 through white to orange at 1, which colour-blind readers can tell apart.
std::string heat_fill(double heat) {
    const std::array end = heat < 0 ? std::array{84, 152, 214} : std::array{240, 132, 48};
    std::string fill = "#";
    for (const int channel : end) {
        const double depth = std::min(std::abs(heat), 1.0);
        fill += fmt::format("{:02x}", std::lround(255 + (channel - 255) * depth));
    }
    return fill;
}

/// Win rates lie much closer to a half than swap rates do, so their scale is narrower.
double half_range_of(OpeningFigure figure) {
    return figure == OpeningFigure::wins ? 0.25 : 0.5;
}

CellMark rate_mark(double rate, OpeningFigure figure) {
    return {heat_fill((rate - 0.5) / half_range_of(figure)), fmt::format("{:.0f}", 100 * rate)};
}

CellMark count_mark(std::int64_t games, std::int64_t most) {
    constexpr std::int64_t widest_label = 99'999;
    return {heat_fill(std::log1p(games) / std::log1p(most)),
            games > widest_label ? fmt::format("{}k", games / 1000) : std::to_string(games)};
}

std::vector<LegendEntry> map_legend(OpeningFigure figure, std::int64_t least_games,
                                    std::int64_t most_games) {
    if (figure == OpeningFigure::games) {
        return {{count_mark(1, most_games).fill, "1 game"},
                {count_mark(most_games, most_games).fill, counted(most_games, "game")},
                {no_data_fill, "not played"}};
    }
    std::vector<LegendEntry> legend;
    for (const int side : {-1, 0, 1}) {
        const CellMark mark = rate_mark(0.5 + side * half_range_of(figure), figure);
        legend.push_back({mark.fill, mark.label + '%'});
    }
    legend.push_back({no_data_fill, "under " + counted(least_games, "game")});
    return legend;
}

} // namespace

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
        const Proportion& rate = figure == OpeningFigure::swaps ? next.swaps : next.wins;
        if (figure == OpeningFigure::games || rate.trials >= least_games) {
            diagram.marks[next.cell] = diagram.marks[next.twin.value_or(next.cell)] =
                figure == OpeningFigure::games ? count_mark(next.games, most)
                                               : rate_mark(rate.share(), figure);
        }
        has_twins = has_twins || next.twin;
    }
    constexpr std::array subjects{"how often the next stone wins",
                                  "how often the first stone is swapped", "games by next stone"};
    return board_map(
        diagram, fmt::format("{}: {}", describe_start(start), subjects[static_cast<int>(figure)]),
        map_legend(figure, least_games, most),
        counted(stats.games, "game") +
            (has_twins ? ". A cell and its rotation show the same games." : "."));
}

} // namespace hexarena
