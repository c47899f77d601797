#pragma once

#include "lib/config/tournament_config.hpp"
#include "lib/job/local_executor.hpp"
#include "lib/os/interrupts.hpp"
#include "lib/status/status.hpp"
#include "lib/store/database.hpp"
#include "lib/tournament/opening_book.hpp"
#include "lib/tournament/run_observer.hpp"

namespace hexarena {

/// How a run is played elsewhere than on this machine.
struct RemotePlan {
    int games_at_once = 1;   ///< At most.
    bool try_engines = true; ///< Whether each is first started once here.
    /// Called once the engines have been admitted and the database is ours.
    std::function<std::unique_ptr<Executor>(Database&)> make_executor;
};

struct PlayOptions {
    std::filesystem::path database; ///< Made if there is none, and otherwise resumed.
    bool accept_changes = false;
    std::optional<RemotePlan> remote; ///< Needed if the configuration has an `executor`.

    /// Makes the player for the seats of entries that are `human`: a person, or any player within
    /// this process. Without it their games are void.
    LocalExecutor::HumanFactory make_human;
};

/// A tournament whose settings and openings have been checked, and that is ready to be played.
class Tournament {
public:
    /// Throws `UsageError` for openings that cannot be played, and for a log or a report that would
    /// replace a file in use.
    Tournament(TournamentConfig config, PlayOptions options);

    /// Plays whatever the database lacks, until nothing more can be played or `stop_request` asks,
    /// and returns how the tournament then stands. Every game is stored before `observer` hears of
    /// it.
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
