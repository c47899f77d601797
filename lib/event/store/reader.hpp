#pragma once

// A tournament database as a source of games. All of it works while the tournament runs.

#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "lib/event/schedule/event_standings.hpp"
#include "lib/event/store/events.hpp"
#include "lib/event/terms/tournament_rules.hpp"
#include "lib/ratings/lists/program_names.hpp"

namespace hexarena {

/// Calls `take` with every finished game in schedule order, with any ruling applied. Each has its
/// `origin`, and a `name` that starts with its number. Throws `Error` for a foreign, newer or
/// damaged file.
void read_stored_games(Database& database, const std::function<void(GameRecord&&)>& take);

/// Like `read_stored_games`, but several times faster, since it reads no moves or times. Each
/// record has a `digest` instead, and its origin has no revision and no place in a test.
void read_stored_results(Database& database, const std::function<void(GameRecord&&)>& take);

/// The games that were set aside and have not been played again, with their revisions.
std::vector<Origin> list_games_set_aside(Database& database);

/// The programs that play in the finished games.
std::set<ProgramEntry> list_program_entries(Database& database);

/// The conditions under which a tournament is played.
struct Conditions {
    TournamentRules rules;
    /// In the order of the configuration, so an SPRT's tested engine is first; then any who left.
    std::vector<StoredPlayer> players;
    std::vector<TournamentEvent> events;
};

Conditions load_conditions(Database& database);

} // namespace hexarena
