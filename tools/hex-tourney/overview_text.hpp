#pragma once

// What `run` and `watch` show. Every line is printable and ends in a line break.

#include <string>
#include <vector>

#include "lib/event/status/status.hpp"
#include "lib/event/store/games_in_progress.hpp"

namespace hexarena {

std::string progress_line(const TournamentStatus& status);

/// The progress, the leaders, the faults and the games in progress.
std::string overview_text(const TournamentStatus& status);

/// The first games in progress, with their clocks.
std::string games_text(const std::vector<GameInProgress>& games);

/// As many boards of the games in progress as fit an area, side by side and then below each other.
std::string boards_text(const std::vector<GameInProgress>& games, int width, int height,
                        bool colour);

} // namespace hexarena
