#pragma once

// Loading what a tournament needs in order to resume. Every function throws `Error` for a damaged
// database, and the numbers of players and matches that it returns are safe to use as indexes.

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "lib/event/schedule/event_standings.hpp"
#include "lib/event/store/database.hpp"
#include "lib/event/terms/tournament_rules.hpp"

namespace hexarena {

/// All that is needed to resume a tournament. It takes a few bytes for each game.
struct TournamentState {
    std::optional<TournamentRules> rules; ///< Nothing in a new database.
    std::vector<StoredPlayer> players;    ///< By `PlayerId`.
    Ledger ledger;
    std::map<GameId, Fixture> unplayed; ///< Games that were handed out and have no result.
    GameId last_game = 0;
    /// Engines that the last run suspended, each with the cause, worded to follow its name.
    std::map<PlayerId, std::string> suspended;

    std::optional<PlayerId> find_player(const std::string& name) const;

    /// Sets the rules, and the ledger's anchors and references. Call it once the players are
    /// complete.
    void set_rules(std::optional<TournamentRules> new_rules);
};

/// The games that `set_aside_games` would set aside for the players in `replayed` are loaded as
/// unplayed.
TournamentState load_state(Database& database, const std::set<PlayerId>& replayed = {});

/// The same, but a database without a tournament is an `Error`.
TournamentState load_existing_state(Database& database);

/// Parts of the state, which load quickly however many games there are.
std::optional<TournamentRules> load_rules(Database& database);
std::vector<StoredPlayer> load_players(Database& database);

struct StoredVersion {
    int id = 0;
    std::string name;      ///< The player's.
    PlayerVersion version; ///< Only its `identity` and `inputs`.
};

/// All that the players have ever been, oldest first.
std::vector<StoredVersion> load_versions(Database& database);
std::map<PlayerId, std::string> load_suspensions(Database& database);

/// The rules in force and all earlier ones, by the number with which a game refers to them.
std::map<int, TournamentRules> load_all_rules(Database& database);

} // namespace hexarena
