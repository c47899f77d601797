#pragma once

// Jobs and outcomes as one line of JSON each, with a version, for passing between processes.

#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "lib/event/terms/game_job.hpp"

namespace hexarena {

/// The line ends in a newline.
std::string to_json_line(const GameOutcome& outcome);

/// Writes the lines of jobs, and converts each entrant's settings only once. They must not change
/// between releases, because a shared folder recognises a job by the hash of its line.
class JobWriter {
public:
    std::string line(const GameJob& job);

private:
    struct ConvertedEntrant;
    struct BoundJob;
    const ConvertedEntrant& converted(const Entrant& entrant);

    std::map<std::string, std::shared_ptr<const ConvertedEntrant>> entrants_; ///< By name.
    std::shared_ptr<BoundJob> last_;
};

/// The line of a job as earlier releases may have left it in a shared folder.
std::string as_version_1(std::string line);

/// Both throw `Error` for damaged text and for another version.
GameJob parse_job(std::string_view line);
GameOutcome parse_outcome(std::string_view line);

} // namespace hexarena
