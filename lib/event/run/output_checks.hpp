#pragma once

#include <filesystem>

#include "lib/event/config/tournament_config.hpp"

namespace hexarena {

/// Throws `UsageError` if the log or the report would be written over the other or over a file that
/// the tournament reads, and unless `is_forced` also over a file of another kind. Call it before
/// the database is opened.
void require_distinct_outputs(const TournamentConfig& config, const std::filesystem::path& database,
                              bool is_forced);

} // namespace hexarena
