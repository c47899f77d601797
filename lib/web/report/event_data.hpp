#pragma once

// The parts of the page's data that are about one tournament. page/event_types.d.ts describes them.

#include <nlohmann/json_fwd.hpp>

#include "lib/event/status/status.hpp"
#include "lib/event/store/database.hpp"
#include "lib/ratings/lists/result_set.hpp"

namespace hexarena {

/// All that changes only with the results. Call it in the transaction that loaded `status`. Each of
/// the page's listed `games` is given its `match`.
nlohmann::ordered_json event_data(Database& database, const TournamentStatus& status,
                                  const ResultSet& results, nlohmann::ordered_json& games);

/// The run's state and its games at this moment.
nlohmann::ordered_json progress_data(const TournamentStatus& status);

} // namespace hexarena
