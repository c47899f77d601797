#pragma once

// Jobs and outcomes as one line of JSON each, with a version, for passing between processes.

#include <string>
#include <string_view>

#include "lib/values/game_job.hpp"

namespace hexarena {

std::string to_json_line(const GameJob& job);
std::string to_json_line(const GameOutcome& outcome);

/// Both throw `Error` for damaged text and for another version.
GameJob parse_job(std::string_view line);
GameOutcome parse_outcome(std::string_view line);

} // namespace hexarena
