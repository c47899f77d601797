#pragma once

#include <filesystem>

#include "lib/config/tournament_config.hpp"

namespace hexarena {

/// Throws `UsageError` if the log or the report would be written over the other, over any database,
/// or over a file that the tournament reads. Call it before the database is opened.
void require_distinct_outputs(const TournamentConfig& config,
                              const std::filesystem::path& database);

} // namespace hexarena
