#pragma once

// Parsers for the arguments of GTP commands. Each throws `Error` with the text of the failure
// reply.

#include <span>
#include <string>
#include <string_view>

#include "lib/game/rules/board_size.hpp"
#include "lib/game/rules/side.hpp"
#include "lib/search/sparring/time_plan.hpp"

namespace hexarena {

Colour colour_argument(std::string_view word);
double seconds_argument(std::string_view word);
int count_argument(std::string_view word);

/// `COLUMNS [ROWS]`.
BoardSize size_arguments(std::span<const std::string> words);

/// `MAIN PERIOD MOVES`, as `time_settings` takes them.
TimePlan time_settings_arguments(std::span<const std::string> words);

} // namespace hexarena
