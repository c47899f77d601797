#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "lib/event/config/tournament_config.hpp"
#include "lib/event/run/engine_inputs.hpp"
#include "lib/event/store/state.hpp"

namespace hexarena {

/// A player who is ready to be given games.
struct Contestant {
    Entrant entrant; ///< With the program's absolute path and its hash.
    TimeControl time;
    EngineInputs inputs;
    bool has_new_inputs = false; ///< Some of them may yet turn out to be files that it writes.
};

/// The result of matching a configuration with what a database already holds, when a tournament is
/// started, resumed or extended.
struct Enrolment {
    std::map<PlayerId, Contestant> contestants; ///< Those in the line-up who have not withdrawn.
    /// The engines that are new or changed, and so have never been tried.
    std::vector<PlayerId> unchecked;
    std::vector<std::string> events; ///< Accepted changes, for the organiser's log.
    /// The engines whose program is missing or failed to build, each with the cause. They are not
    /// among the contestants.
    std::map<PlayerId, std::string> missing;
    std::vector<int> dropped_matches; ///< Matches of an earlier line-up that had not begun to play.
    /// How each engine differs from what was stored of it, whether or not it has played.
    std::map<PlayerId, std::vector<std::string>> changes;
    std::vector<std::string> notes;
};

std::set<PlayerId> players_with_games(const Ledger& ledger);

/// Completes the program's path, its further files and their hash in `entrant`, a copy of the
/// player's. Returns the cause if it cannot.
std::optional<std::string> locate_entrant(const PlayerConfig& player, Entrant& entrant);

/// The engines in the line-up that have played, and are no longer what they were then.
std::set<PlayerId> find_changed_engines(const TournamentConfig& config,
                                        const TournamentState& state);

/// Updates `state`, in memory only, to agree with the configuration. Throws `UsageError` for a
/// missing program unless `on_failure`, `for_each` or a failed build accounts for it, and for a
/// change that would mix games played under different conditions unless `accept_changes` is set.
/// The games of the `replayed` engines must have been left out of `state`.
Enrolment enrol(const TournamentConfig& config, bool accept_changes, TournamentState& state,
                const std::set<PlayerId>& replayed = {});

/// Stores the rules, players, line-up and departures of `state`, and the events.
void save_enrolment(Database& database, const TournamentState& state, const Enrolment& enrolment);

} // namespace hexarena
