#pragma once

#include <string>
#include <vector>

#include "lib/event/config/entry_limits.hpp"
#include "lib/event/config/tournament_config.hpp"

namespace hexarena {

/// A copy of `model` for each path that matches a shell's `pattern`, in natural order, with
/// `{path}` and `{stem}` filled in. The pattern starts from the model's `base_folder`. A copy whose
/// folder is missing has that as its `failure`. The copies are counted in `made`. Throws
/// `UsageError` if no path or too many match.
std::vector<PlayerConfig> entries_for_each(const std::string& pattern, const PlayerConfig& model,
                                           MadeEntries& made);

/// Writes `{path}` again wherever such a copy has its absolute path, so that its settings can be
/// compared with those from before the tournament was moved.
void restore_path_marks(PlayerConfig& player);

} // namespace hexarena
