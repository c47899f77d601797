#pragma once

#include <string>
#include <vector>

#include "lib/event/store/database.hpp"
#include "lib/game/record/game_record.hpp"

namespace hexarena {

/// Stores games that were played elsewhere, in one transaction, and returns the text of the event
/// recorded for each. Throws `Error`, and stores nothing, if one does not fit the tournament.
///
/// Each game takes the place of an unplayed game with the same seats. Further rounds are paired as
/// the games are placed, so the records may hold several rounds, in any order. Records with the
/// same seats are ordered by date, round and game number where all of them give one, and otherwise
/// keep their order. What is left over is stored as extra games. In a Swiss or a knockout, an extra
/// game moves into a later round if a further call pairs its players there.
std::vector<std::string> enter_records(Database& database, const std::vector<GameRecord>& records);

} // namespace hexarena
