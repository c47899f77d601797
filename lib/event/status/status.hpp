#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lib/event/schedule/rounds.hpp"
#include "lib/event/schedule/standings.hpp"
#include "lib/event/status/cluster_tasks.hpp"
#include "lib/event/status/progress.hpp"
#include "lib/event/store/queries.hpp"
#include "lib/event/store/reader.hpp"
#include "lib/ratings/lists/rating_list.hpp"

namespace hexarena {

/// The state of a tournament, all derived from its stored games at one moment.
struct TournamentStatus {
    TournamentRules rules;
    std::vector<StoredPlayer> players; ///< By `PlayerId`.
    Ledger ledger;
    Plan plan;
    int games_played = 0;
    int games_left = 0; ///< An upper bound for an SPRT and for adaptive play.
    std::vector<Standing> standings;
    /// `wins[a][b]` is how often a beat b, playoffs included; nothing if they have not met.
    std::vector<std::vector<std::optional<int>>> wins;
    TournamentTallies tallies;
    RatingList ratings;
    std::vector<TournamentEvent> events;
    std::optional<RemoteWork> remote; ///< Not in the database, so `load_status` leaves it out.
    std::vector<PlayerId> champions;  ///< Empty until the tournament is complete.
    std::vector<Round> rounds;
    std::map<PlayerId, std::string> suspended; ///< Each with the cause.
    std::filesystem::path database;
    EventProgress progress;
    NoChampion why_no_champion{}; ///< If the tournament is complete and has none.

    bool is_complete() const { return games_left == 0; }
    int undecided() const;
};

/// Reads the status in one transaction. Throws `Error` if the database holds no tournament.
TournamentStatus load_status(Database& database);

/// The same for a caller that already has the database's `state`.
TournamentStatus load_status(Database& database, TournamentState state);

/// The status without `tallies`, `ratings` and `events`, which take longer than the rest.
TournamentStatus load_standings(Database& database, TournamentState state);

/// Describes a tournament, as in "Winter league (round-robin, 11x11, swap)".
std::string describe_tournament(const TournamentRules& rules);

/// The pairs of an SPRT that give its lead. They include those that were played after the verdict.
PairCounts all_sprt_pairs(const TournamentStatus& status);

/// Whether any ranked player has points that are left out of the ranking.
bool has_points_that_decide_nothing(const TournamentStatus& status);

/// The name of a player, followed by "(withdrawn)" or "(annulled)" if that applies.
std::string shown_name(const TournamentStatus& status, PlayerId player);

} // namespace hexarena
