#pragma once

// Entering games that were played elsewhere. `place_entered_games` decides where each belongs. Both
// functions need a database that is open for writing, make one transaction, and return the text of
// each event that they have recorded.

#include <string>
#include <vector>

#include "lib/event/store/entered_records.hpp"

namespace hexarena {

/// Throws `Error`, and stores nothing, if a game does not fit the tournament or is stored already.
std::vector<std::string> enter_games(Database& database, const std::vector<OutsideGame>& games);

/// Moves entered games to where they now belong. Call it after any change of results, departures or
/// settings, before the next plan is stored. It may store matches, so load the state afterwards.
std::vector<std::string> settle_entered_games(Database& database);

} // namespace hexarena
