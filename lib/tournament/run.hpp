#pragma once

#include "formats/table/output_format.hpp"
#include "lib/config/tournament_config.hpp"
#include "lib/job/executor.hpp"
#include "lib/store/database.hpp"

namespace hexarena {

/// How a run is played elsewhere than on this machine.
struct RemotePlan {
    int games_at_once = 1;   ///< At most.
    bool try_engines = true; ///< Whether each is first started once here.
    /// Called once the engines have been admitted and the database is ours.
    std::function<std::unique_ptr<Executor>(Database&)> make_executor;
};

struct RunOptions {
    std::filesystem::path database;
    bool accept_changes = false;
    OutputFormat format = OutputFormat::text;
    std::optional<RemotePlan> remote; ///< Needed if the configuration has an `executor`.
};

/// Plays whatever of the tournament the database lacks, showing progress on standard error, and
/// writes the results to standard output. Returns the exit status: 1 if games are left unplayed.
int run_tournament(TournamentConfig config, const RunOptions& options);

} // namespace hexarena
