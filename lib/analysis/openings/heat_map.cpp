#include "lib/analysis/openings/heat_map.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "lib/base/messages/phrases.hpp"
#include "lib/game/draw/figure.hpp"

namespace hexarena {
namespace {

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
