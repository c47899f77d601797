#pragma once

// What is stored of games that were played elsewhere. Each function throws `Error` for a damaged
// database.

#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "lib/event/schedule/entered_games.hpp"
#include "lib/event/store/database.hpp"
#include "lib/event/terms/game_job.hpp"

namespace hexarena {

/// A game that was played elsewhere, as it is handed in.
struct OutsideGame {
    GameRecord record;       ///< A row of a sheet has no moves.
    std::string annotations; ///< Its `annotated_sgf`.
    std::string source;      ///< Where it was read, for messages. May be empty.
};

/// Stores the event, round, date, name and annotations of games that `save_games` has just stored.
void save_entered_records(Database& database,
                          const std::vector<std::pair<GameId, const OutsideGame*>>& games);

struct StoredEntry {
    GameId number = 0;
    EnteredGame game; ///< With any ruling applied.
    bool has_moves = false;
};

/// In the order of their entry.
std::vector<StoredEntry> load_entered_games(Database& database);

/// The places of the games that have ever been set aside.
std::set<Fixture> load_replayed_places(Database& database);

/// The annotations of each entered game that has any.
std::map<GameId, std::string> load_annotations(Database& database);

} // namespace hexarena
