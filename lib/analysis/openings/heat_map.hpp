#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "lib/analysis/openings/statistics.hpp"

namespace hexarena {

/// The figure that a heat map shows in each cell.
enum class OpeningFigure : std::uint8_t { wins, swaps, games, opener_wins };

/// A translucent colour, which suits a light and a dark background.
struct Shade {
    std::array<int, 3> rgb{};
    double opacity = 0;
};

/// One figure of one stone, as every heat map shows it. Rates run from orange through clear at a
/// half to blue, which colour-blind readers can tell apart, and counts from clear to blue.
struct Heat {
    double value = 0;       ///< A count, or a percentage. NaN for a rate of no games.
    std::int64_t games = 0; ///< How many games the value rests on.
    Shade shade;
};

/// `next` must be one of the continuations of `stats`.
Heat heat_of(const OpeningStats& stats, const Continuation& next, OpeningFigure figure);

/// An SVG heat map of the next stones after `start`. A rate that rests on fewer than `least_games`
/// is left out, as noise.
std::string opening_map(const OpeningStats& stats, const GameRecord& start, OpeningFigure figure,
                        std::int64_t least_games);

/// Describes a position, as in "13x13 after c2 swap".
std::string describe_start(const GameRecord& start);

} // namespace hexarena
