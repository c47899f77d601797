#pragma once

#include "lib/config/tournament_config.hpp"
#include "lib/store/state.hpp"

namespace hexarena {

/// A player who is ready to be given games.
struct Contestant {
    Entrant entrant; ///< With the program's absolute path and its hash.
    TimeControl time;
};

/// How a configuration joins what a database already holds.
struct Enrolment {
    std::map<PlayerId, Contestant> contestants; ///< Those in the line-up who have not withdrawn.
    std::vector<PlayerId> unchecked; ///< New or changed, so that nothing is known of them yet.
    std::vector<std::string> events; ///< To be recorded.
    /// Those whose program is missing, with the cause, if `on_failure` is set. They are no
    /// contestants.
    std::map<PlayerId, std::string> missing;
    std::vector<int> dropped_matches; ///< Paired for another line-up, before any game.
};

/// Brings `state`, in memory, in line with the configuration. Throws `UsageError` for a program
/// that is missing, unless `on_failure` is set, and for any change that would mix unlike games,
/// unless changes are accepted.
Enrolment enrol(const TournamentConfig& config, bool accept_changes, TournamentState& state);

/// Stores the rules, players, line-up and departures of `state`, and the events.
void save_enrolment(Database& database, const TournamentState& state, const Enrolment& enrolment);

} // namespace hexarena
