#pragma once

#include "lib/job/game_job.hpp"

namespace hexarena {

/// Replays a game, and says what is wrong if the referee could not have produced it from `job`.
std::optional<std::string> find_flaw(const GameJob& job, const PlayedGame& played);

} // namespace hexarena
