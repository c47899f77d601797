#pragma once

#include "lib/rating/rating_list.hpp"
#include "lib/schedule/rounds.hpp"
#include "lib/schedule/standings.hpp"
#include "lib/status/remote_work.hpp"
#include "lib/store/inquiries.hpp"
#include "lib/store/reader.hpp"

namespace hexarena {

/// How a tournament stands, all derived from its stored games at one moment.
struct TournamentStatus {
    TournamentRules rules;
    std::vector<StoredPlayer> players; ///< By `PlayerId`.
    Ledger ledger;
    Plan plan;
    int games_played = 0;
    int games_left = 0; ///< For an SPRT and adaptive play, at most.
    std::vector<Standing> standings;
    /// `wins[a][b]` is how often a beat b, playoffs included; nothing if they have not met.
    std::vector<std::vector<std::optional<int>>> wins;
    TournamentTallies tallies;
    RatingList ratings;
    std::vector<TournamentEvent> events;
    std::optional<RemoteWork> remote; ///< Not in the database, so `load_status` leaves it out.
    std::vector<PlayerId> champions;  ///< Nobody until it is complete.
    std::vector<Round> rounds;
    std::map<PlayerId, std::string> suspended;
    std::filesystem::path database;

    bool is_complete() const { return games_left == 0; }
    int undecided() const;
};

TournamentStatus load_status(Database& database);

/// The same for the writer, who already knows the state.
TournamentStatus load_status(Database& database, TournamentState state);

/// As in "Winter league (round-robin, 11x11, swap)".
std::string describe_tournament(const TournamentRules& rules);

} // namespace hexarena
