#pragma once

#include <filesystem>

#include "formats/source/overwrite_checks.hpp"
#include "lib/event/store/database.hpp"

namespace hexarena {

/// Writes a folder below `folder` for each player, with its summary, its games, and its faults with
/// its own part of the transcript and its own standard error. docs/courses.md lists the files.
/// Those of an earlier call are replaced, and any other file of such a name makes it throw
/// `UsageError` before it writes anything. References get none, and are the only opponents that
/// are named, unless it `names_classmates`. Returns the number of folders.
int write_handouts(Database& database, const OutputFile& folder, bool names_classmates);

} // namespace hexarena
