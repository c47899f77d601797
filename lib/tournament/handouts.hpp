#pragma once

#include <filesystem>

#include "lib/store/database.hpp"

namespace hexarena {

/// Writes a folder below `folder` for each player, with its summary, its games, and its faults with
/// its own part of the transcript and its own standard error. docs/courses.md lists the files.
/// Those of an earlier call are replaced. Returns the number of folders.
int write_handouts(Database& database, const std::filesystem::path& folder);

} // namespace hexarena
