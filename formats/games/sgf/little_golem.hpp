#pragma once

#include <string>

#include "formats/games/game_format.hpp"
#include "lib/game/record/game_record.hpp"

namespace hexarena {

/// The record as one line of Little Golem's HSGF. Throws `Error` for a game that it cannot hold.
std::string to_hsgf(const GameRecord& record);

extern const GameFormat hsgf_format;

} // namespace hexarena
