#pragma once

#include <nlohmann/json_fwd.hpp>

#include "lib/event/status/status.hpp"

namespace hexarena {

/// The whole status as JSON. docs/standings.md describes the keys.
nlohmann::ordered_json status_json(const TournamentStatus& status);

/// The value of its key `playing`.
nlohmann::ordered_json playing_json(const std::vector<GameInProgress>& games);

} // namespace hexarena
