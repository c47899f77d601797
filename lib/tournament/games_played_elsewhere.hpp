#pragma once

#include "lib/record/game_record.hpp"
#include "lib/store/database.hpp"

namespace hexarena {

/// Stores games that were played elsewhere, in one transaction, and returns an event's sentence on
/// each. Throws `Error`, and stores nothing, if one does not fit the tournament.
///
/// Each takes the place of an unplayed game with the same seats. The tournament goes on as they
/// are placed, so the records may hold several rounds, in any order. Those of the same seats are
/// taken by date, round and game number where all give one, and otherwise as they come. What is
/// left over is stored as extra games. In a Swiss or a knockout, an extra game moves into a later
/// round that a further entry pairs it for.
std::vector<std::string> enter_records(Database& database, const std::vector<GameRecord>& records);

} // namespace hexarena
