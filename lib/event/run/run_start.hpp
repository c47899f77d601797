#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "lib/engines/entrants/enrolment.hpp"
#include "lib/event/config/opening_book.hpp"
#include "lib/event/executors/executor_kinds.hpp"
#include "lib/event/run/failure_policy.hpp"
#include "lib/event/store/run_folder.hpp"

namespace hexarena {

/// Reads the source or the list that a tournament names, if any. Throws `UsageError` if an opening
/// cannot be played under the rules, or there is none.
OpeningBook load_openings(const OpeningsConfig& config, const Rules& rules, std::uint64_t seed);

struct PlayOptions {
    /// Created if it does not exist, and otherwise resumed. Without one, the games are kept in
    /// memory until `RunObserver::on_end`.
    std::filesystem::path database;
    bool accept_changes = false; ///< Resume although an engine or a rule has changed.
    /// Makes the one player that takes the seats of all `human` entries. Without it their games are
    /// void.
    HumanFactory make_human;

    /// Returns the configuration as it now is, when `hex-tourney reload` asks for it. It is called
    /// on another thread.
    std::function<TournamentConfig()> read_config;
    /// Set aside the games of every engine that has changed, and play them again.
    bool replay_changed = false;
    bool force = false; ///< The log and the report may be written over files of other kinds.
    std::vector<ExecutorKind> executors{local_executor()}; ///< Those that the file may choose.
};

/// A tournament whose settings, openings and executor have been checked.
struct RunSetup {
    /// Throws `UsageError` for openings that cannot be played, for an executor that cannot work,
    /// and for a log or a report that would replace a file in use.
    RunSetup(TournamentConfig given, PlayOptions play_options);

    TournamentConfig config;
    PlayOptions options;
    OpeningBook openings;
    ExecutorPlan executor;

    /// The schedule of a ledger, before its first plan.
    Schedule schedule(Ledger ledger) const;
    FailureLimits failure_limits() const;
};

/// A database that is locked for a run, and that holds the run's players and first pairings.
struct RunStart {
    std::unique_ptr<Database> database;
    std::unique_ptr<RunFolder> folder;
    std::unique_ptr<Executor> executor;
    TournamentState state; ///< Its ledger is now the schedule's.
    Enrolment enrolment;
    std::optional<Schedule> schedule;
};

/// Prepares and tries the engines, and stores them. Until all has been checked, it writes nothing
/// but snapshots and makes no database. It completes `setup.config`, and tells `notify` what is to
/// be played.
///
/// Throws `UsageError` if the configuration does not fit the database or too few engines start,
/// `Cancelled` on a request to stop, and `Error` if storage fails.
RunStart start_run(RunSetup& setup, const NoticeSink& notify, const StopRequest& stop_request);

/// Stores the rules, the players and the pairings as `start_run` does, but neither builds, starts
/// nor looks for any program. Throws as that does.
void set_up_event(RunSetup setup, const NoticeSink& notify);

} // namespace hexarena
