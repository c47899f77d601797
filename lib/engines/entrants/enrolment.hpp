#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "lib/base/os/interrupts.hpp"
#include "lib/engines/entrants/engine_inputs.hpp"
#include "lib/event/store/events.hpp"
#include "lib/event/store/state.hpp"

namespace hexarena {

class EnginePool;

/// A player who is ready to be given games.
struct Contestant {
    Entrant entrant; ///< With the program's absolute path and its hash.
    TimeControl time;
    EngineInputs inputs;
    bool has_new_inputs = false; ///< Some of them may yet turn out to be files that it writes.
};

/// What to do about a rule or an engine that is not what the stored games were played with.
enum class OnChange : std::uint8_t {
    refuse,
    accept, ///< An event records it, and a changed engine is built again.
    report, ///< The caller judges it. Engines that have played keep their builds and snapshots.
};

struct EntrantOptions {
    OnChange on_change = OnChange::refuse;
    /// If this is set, the games of changed engines are played again. It loads the state without
    /// them.
    std::function<TournamentState(const std::set<PlayerId>&)> load_without_games_of;
    bool runs_engines_here = true;
    std::set<PlayerId> left_alone; ///< Engines that must keep their builds and snapshots.
    /// If not, programs are neither built nor looked for, and what is stored of them stays.
    bool looks_at_programs = true;
};

/// The result of matching a configuration with what a database already holds.
struct Enrolment {
    std::map<PlayerId, Contestant> contestants; ///< Those in the line-up who have not withdrawn.
    /// Why each engine that cannot play cannot. One that was not even found is no contestant.
    std::map<PlayerId, std::string> failures;
    /// The engines that are new or changed, and so have never been tried.
    std::vector<PlayerId> unchecked;
    /// How each engine differs from what was stored of it, whether or not it has played.
    std::map<PlayerId, std::vector<Change>> changes;
    std::set<PlayerId> replayed;         ///< Their games are to be set aside.
    std::vector<TournamentEvent> events; ///< Accepted changes, for the organiser's log.
    /// The changed engines that have `reconnect` and a new command, as on another machine.
    std::set<PlayerId> moved;
    std::set<PlayerId> going_on;      ///< The changed engines whose games in progress go on.
    std::vector<int> dropped_matches; ///< Matches of an earlier line-up that had not begun to play.
};

/// Gets the engines of a configuration ready, for a run, a reload or a check: it plans their
/// sandboxes, builds them, takes their snapshots if there is a `database`, and compares them with
/// what is stored. It makes `state` agree with the configuration, in memory only.
///
/// Throws `UsageError` for a missing program unless `on_failure`, `for_each` or a failed build
/// accounts for it, and for a change that is refused; and `Cancelled` on a request to stop.
Enrolment prepare_entrants(TournamentConfig& config, TournamentState& state,
                           const EntrantOptions& options, const NoticeSink& notify,
                           const StopRequest& stop_request);

/// Completes the program's path, its further files and their hash in `entrant`, a copy of the
/// player's. Returns the cause if it cannot.
std::optional<std::string> locate_entrant(const PlayerConfig& player, Entrant& entrant);

/// The event that records an accepted change.
TournamentEvent acceptance_of(const Change& change);

/// Stores the rules, players, line-up and departures of `state`, and the events.
void save_enrolment(Database& database, const TournamentState& state, const Enrolment& enrolment);

/// Starts each of these contestants once, several at a time, and prepares it for a game, so that
/// one that cannot play is found before anything is scored. An engine that crashes is tried again
/// after each of the `delays`. Adds to the enrolment's `failures`, and records each engine's name,
/// version and dialect in `state`. Returns notes on what puts an engine at a disadvantage. Throws
/// `Cancelled` on a request to stop.
///
/// It keeps within the limits of `pool`, where a large field stays running for its games. Without
/// one, two engines are tried at a time.
std::vector<std::string> try_players(const std::vector<PlayerId>& players, Enrolment& enrolment,
                                     EnginePool* pool, const std::vector<Seconds>& delays,
                                     const StopRequest& stop_request, TournamentState& state);

/// As in `the engine "a" cannot play: it exited with status 1`, perhaps with further lines.
std::string describe_failure(const std::string& name, const std::string& failure);

} // namespace hexarena
