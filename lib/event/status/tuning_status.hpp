#pragma once

// What a tuning has found. Each function needs the status of a tournament of the format `tune`.

#include <string>
#include <vector>

#include "formats/table/table.hpp"
#include "lib/event/status/status.hpp"

namespace hexarena {

/// Each parameter's best value, beside its start and its range.
Table tuning_table(const TournamentStatus& status);

/// A sentence on each parameter that hardly matters, or sits at an end of its range.
std::vector<std::string> tuning_warnings(const TournamentStatus& status);

/// Those, then the best values and the result of the final match.
std::vector<std::string> tuning_conclusions(const TournamentStatus& status);

/// The engine's settings that have parameters, with the best values in their places.
std::vector<std::string> tuned_settings(const TournamentStatus& status);

} // namespace hexarena
