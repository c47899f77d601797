#pragma once

#include <filesystem>
#include <iosfwd>
#include <optional>

#include "formats/table/table.hpp"
#include "lib/config/run_flags.hpp"
#include "lib/engine/gtp/probe.hpp"
#include "lib/source/source_options.hpp"
#include "lib/tournament/run.hpp"

// The subcommands of hex-tourney, each in the file of its name.

namespace hexarena {

struct RunOptions {
    std::filesystem::path database;
    bool accept_changes = false;
    OutputFormat format = OutputFormat::text;
    std::optional<RemotePlan> remote; ///< Needed if the configuration has an `executor`.
};

/// Plays whatever of the tournament the database lacks, showing progress on standard error, and
/// writes the results to standard output. Returns the exit status: 1 if games are left unplayed.
int run_tournament(TournamentConfig config, const RunOptions& options);

/// Plays here or on Slurm, as the configuration says. An empty `options.database` is the default.
int run_from_flags(const RunFlags& flags, RunOptions options);

/// Prints how a tournament stands, with whatever it has out on a cluster.
int print_status(const std::filesystem::path& path, OutputFormat format);

/// What `status` prints. CSV holds one table, the standings.
void write_status(const TournamentStatus& status, OutputFormat format, std::ostream& results,
                  std::ostream& remarks);

/// What ends a run: the rounds, the crosstable, the Elo table, the faults and any champion or
/// verdict. CSV holds the Elo table.
void write_final_results(const TournamentStatus& status, OutputFormat format, std::ostream& results,
                         std::ostream& remarks);

/// Every finished game, under the number that the organiser's commands take.
void write_game_list(const std::filesystem::path& database, OutputFormat format,
                     std::ostream& results);

/// All faults and void attempts; or those of one game, with transcript and standard error.
void write_faults(const std::filesystem::path& database, std::optional<GameId> game,
                  OutputFormat format, std::ostream& results);

/// What `check` prints.
void write_probe_report(const ProbeReport& report, OutputFormat format, std::ostream& results);

// The decisions of lib/tournament/organiser.hpp. Each opens the database, and returns the sentence
// that it has recorded.
std::string withdraw_player(const std::filesystem::path& database, const std::string& name,
                            bool undo);
std::string withdraw_player(const std::filesystem::path& database, const std::string& name,
                            WithdrawalTerms terms);
std::string order_replay(const std::filesystem::path& database, GameId game,
                         const std::string& grounds);
std::string overrule_game(const std::filesystem::path& database, GameId game,
                          const std::string& winner, const std::string& grounds);

/// Enters decided games that were played elsewhere: all of them, or none if one does not fit. See
/// `enter_records`.
std::string enter_games(const std::filesystem::path& database, const SourceOptions& sources);

/// Plays a batch on a cluster's node until it is done or a signal comes. Returns the exit status.
int run_worker(const std::filesystem::path& batch, int games_at_once);

} // namespace hexarena
