#pragma once

// Private to lib/event/store: the moves of a game, their times and their evaluations, as columns of
// text.

#include <string>
#include <string_view>
#include <vector>

#include "lib/game/play/referee.hpp"

namespace hexarena {

std::string microseconds_text(const std::vector<float>& seconds);

/// The times and the evaluations are each either empty, or one for each move. Throws `DamagedData`.
PlayedGame parse_stored_moves(std::string_view moves, std::string_view microseconds,
                              std::string_view evaluations);

} // namespace hexarena
