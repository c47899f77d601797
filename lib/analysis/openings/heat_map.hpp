#pragma once

#include <cstdint>
#include <string>

#include "lib/analysis/openings/statistics.hpp"

namespace hexarena {

/// The figure that a heat map shows in each cell.
enum class OpeningFigure : std::uint8_t { wins, swaps, games };

/// An SVG heat map of the next stones after `start`. A rate that rests on fewer than `least_games`
/// is left out, as noise.
std::string opening_map(const OpeningStats& stats, const GameRecord& start, OpeningFigure figure,
                        std::int64_t least_games);

/// Such as "13x13 after c2 swap".
std::string describe_start(const GameRecord& start);

} // namespace hexarena
