#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "lib/event/config/tournament_config.hpp"

namespace hexarena {

/// Works out what each engine with a `sandbox` sees. The rule is that a folder is shown only if it
/// holds nothing that is another's: no other entrant, and neither the tournament's file, nor its
/// `database`, nor the organiser's home. Returns a warning for each `folder` that is withheld.
/// Throws `UsageError` if an engine has a sandbox and this machine, where `is_needed_here`, cannot
/// make one.
std::vector<std::string> plan_sandboxes(TournamentConfig& config,
                                        const std::filesystem::path& database, bool is_needed_here);

} // namespace hexarena
