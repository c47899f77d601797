#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>

#include "lib/base/os/interrupts.hpp"
#include "lib/event/config/tournament_config.hpp"
#include "lib/event/executors/local_executor.hpp"
#include "lib/event/run/opening_book.hpp"
#include "lib/event/run/run_observer.hpp"
#include "lib/event/status/status.hpp"
#include "lib/event/store/database.hpp"

namespace hexarena {

/// How to play a run on other machines, such as a cluster.
struct RemotePlan {
    int games_at_once = 1;   ///< The most games that can be in progress at once.
    bool try_engines = true; ///< Whether each engine is first started once on this machine.
    /// Called after the engines have been tried and the database has been locked.
    std::function<std::unique_ptr<Executor>(Database&)> make_executor;
    int games_in_batches = 1; ///< How many it takes to give every task a whole batch.
};

struct PlayOptions {
    std::filesystem::path database;   ///< Created if it does not exist, and otherwise resumed.
    bool accept_changes = false;      ///< Resume although an engine or a rule has changed.
    std::optional<RemotePlan> remote; ///< Needed if the configuration has an `executor`.

    /// Makes the one player that takes the seats of all `human` entries: a person, or any player
    /// within this process. Without it their games are void.
    LocalExecutor::HumanFactory make_human;

    /// Returns the configuration as it now is, when `hex-tourney reload` asks for it. It is called
    /// on another thread.
    std::function<TournamentConfig()> read_config;
    /// Set aside the games of every engine that has changed, and play them again.
    bool replay_changed = false;
    bool force = false; ///< The log and the report may be written over files of other kinds.
};

/// A tournament whose settings and openings have been checked, and that is ready to be played.
class Tournament {
public:
    /// Throws `UsageError` for openings that cannot be played, and for a log or a report that would
    /// replace a file in use.
    Tournament(TournamentConfig config, PlayOptions options);

    /// Plays the games that the database lacks, until nothing more can be played or `stop_request`
    /// asks to stop, and returns the resulting status. Every game is stored before `observer` is
    /// told of it. Meanwhile it carries out the organiser's commands on the database.
    ///
    /// Throws `UsageError` if the configuration does not fit the database or too few engines start,
    /// `Cancelled` if it is stopped before anything is written, and `Error` if storage fails.
    TournamentStatus play(RunObserver& observer, const StopRequest& stop_request = {}) const;

private:
    TournamentConfig config_;
    PlayOptions options_;
    OpeningBook openings_;
};

} // namespace hexarena
