#pragma once

// A tournament database as a source of games. All of it works while the tournament runs.

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "lib/event/schedule/event_standings.hpp"
#include "lib/event/store/events.hpp"
#include "lib/event/terms/tournament_rules.hpp"

namespace hexarena {

/// Calls `take` with every finished game in schedule order, with any ruling applied. Its `name` is
/// unique to the game and starts with its number. Throws `Error` for a foreign, newer or damaged
/// file.
void read_stored_games(Database& database, const std::function<void(GameRecord&&)>& take);

/// A game with its trace and its number of moves in place of the moves.
struct TracedResult {
    GameRecord record;
    GameTrace trace;
    int length = 0;
};

/// Like `read_stored_games`, but several times faster, since it reads no moves or times.
void read_traced_results(Database& database, const std::function<void(const TracedResult&)>& take);

/// The conditions under which a tournament is played.
struct Conditions {
    TournamentRules rules;
    /// In the order of the configuration, so an SPRT's tested engine is first; then any who left.
    std::vector<StoredPlayer> players;
    std::vector<TournamentEvent> events;
};

Conditions load_conditions(Database& database);

} // namespace hexarena
