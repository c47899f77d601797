#pragma once

// What an organiser looks up before deciding something.

#include <filesystem>
#include <iosfwd>

#include "formats/table/output_format.hpp"
#include "lib/job/game_job.hpp"

namespace hexarena {

/// Every finished game, under the number that the organiser's commands take.
void write_game_list(const std::filesystem::path& database, OutputFormat format,
                     std::ostream& results);

/// All faults and void attempts; or those of one game, with transcript and standard error.
void write_faults(const std::filesystem::path& database, std::optional<GameId> game,
                  OutputFormat format, std::ostream& results);

} // namespace hexarena
