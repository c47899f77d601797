#pragma once

#include <nlohmann/json_fwd.hpp>

#include "lib/status/status.hpp"

namespace hexarena {

/// Everything, for programs. docs/tournaments.md gives the keys.
nlohmann::ordered_json status_json(const TournamentStatus& status);

} // namespace hexarena
