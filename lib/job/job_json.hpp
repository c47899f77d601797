#pragma once

// Jobs and outcomes as one line of JSON each, with a version, for passing between processes.

#include <string>
#include <string_view>

#include "lib/values/game_job.hpp"

namespace hexarena {

/// The lines end in a newline. Those of jobs must not change between releases, because a spool
/// folder recognises a job by the hash of its line.
std::string to_json_line(const GameJob& job);
std::string to_json_line(const GameOutcome& outcome);

/// Both throw `Error` for damaged text and for another version.
GameJob parse_job(std::string_view line);
GameOutcome parse_outcome(std::string_view line);

} // namespace hexarena
