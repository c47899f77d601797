#pragma once

#include "formats/table/output_format.hpp"
#include "lib/config/tournament_config.hpp"
#include "lib/job/executor.hpp"

namespace hexarena {

struct RunOptions {
    std::filesystem::path database;
    bool accept_changes = false;
    OutputFormat format = OutputFormat::text;
    /// Makes the executor that a configuration's `executor` asks for. It is called once the engines
    /// have been admitted and the database is ours.
    std::function<std::unique_ptr<Executor>(const TournamentConfig&,
                                            const std::filesystem::path& database)>
        make_remote_executor;
};

/// Plays whatever of the tournament the database lacks, showing progress on standard error, and
/// writes the results to standard output. Returns the exit status: 1 if games are left unplayed.
int run_tournament(TournamentConfig config, const RunOptions& options);

/// Where to store a tournament when the user names no database: beside its file, so that the same
/// command resumes; or, without a file, under a new name in the working folder.
std::filesystem::path default_database(const std::filesystem::path& config_file);

} // namespace hexarena
