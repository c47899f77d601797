#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "formats/source/overwrite_checks.hpp"
#include "formats/source/source_options.hpp"
#include "formats/table/table.hpp"
#include "lib/engines/gtp/probe.hpp"
#include "lib/event/config/run_flags.hpp"
#include "lib/event/run/run.hpp"
#include "lib/event/status/status.hpp"

// The subcommands of hex-tourney, each in the file that bears its name. Those that return an `int`
// return the exit status. All throw `UsageError` for bad usage or configuration, and `Error` for
// other failures.

namespace hexarena {

struct RunOptions {
    std::filesystem::path database;
    bool accept_changes = false;
    OutputFormat format = OutputFormat::text;
    std::optional<RemotePlan> remote; ///< Needed if the configuration has an `executor`.
    bool quiet = false;
    std::function<TournamentConfig()> read_config; ///< See `PlayOptions`.
    std::function<void()> on_start;                ///< Is called as the games begin.
    bool exit_verdict = false; ///< The exit status is an SPRT's verdict: 0 H1, 3 H0, or 4 none.
    bool replay_changed = false;
    bool force = false;
};

/// Where the games go if the user names no database. The test of a build, by `--sprt` or with a
/// replaced command, gets a database of its own for each build.
std::filesystem::path database_for(const RunFlags& flags);

/// `hex-tourney run`: makes the configuration and calls `run_tournament`, with a plan for Slurm if
/// it asks for that. An empty `options.database` means `database_for(flags)`.
int run_from_flags(const RunFlags& flags, RunOptions options);

/// Plays the games that the database lacks, with progress on standard error, and writes the results
/// to standard output. Returns any verdict asked for, 1 if games are left unplayed, or 128 + the
/// signal if interrupted.
int run_tournament(TournamentConfig config, const RunOptions& options);

/// `hex-tourney status`: prints the state of a tournament, including its tasks on a cluster.
int print_status(const std::filesystem::path& path, OutputFormat format);

/// `hex-tourney watch`: on a terminal, follows a tournament with its boards until it is finished;
/// otherwise prints that once.
int watch_tournament(const std::filesystem::path& path);

/// `hex-tourney games`: lists every finished game, with the number that `replay` and `overrule`
/// take.
void write_game_list(const std::filesystem::path& database, OutputFormat format,
                     std::ostream& results);

/// `hex-tourney faults`: lists all faults and void attempts; or shows those of one `game`, with the
/// transcript and the engine's standard error.
void write_faults(const std::filesystem::path& database, std::optional<GameId> game,
                  OutputFormat format, std::ostream& results);

/// An engine as the flags of `check` and `bridge` describe it.
struct EngineFlags {
    std::vector<std::string> command;
    std::string protocol = "gtp";
    std::string entry;
    std::optional<std::string> dialect;
    std::vector<std::string> setup;
    std::optional<std::string>
        board; ///< By default the one that the protocol is usually played on.
    bool no_swap = false;
};

/// The engine, with its program located, and the rules that the flags give.
std::pair<EngineSpec, Rules> engine_and_rules(const EngineFlags& flags);

struct CheckOptions {
    EngineFlags engine; ///< Its command may instead be a tournament's file.
    std::optional<std::string> time;
    double timeout = 30;
    OutputFormat format = OutputFormat::text;
};

/// `hex-tourney bridge`: presents an engine as GTP on standard input and output.
int run_bridge(const EngineFlags& flags, Seconds move_timeout);

/// `hex-tourney handouts`.
int write_handout_folders(const std::filesystem::path& database, const OutputFile& folder);

/// `hex-tourney check`: tries an engine, or every entrant of a tournament, and prints what was
/// found. Returns 1 unless all are ready to play.
int run_check(const CheckOptions& options);
int check_engine(const std::vector<std::string>& command, Seconds timeout, OutputFormat format);

/// `hex-tourney worker`: plays a batch on a cluster's node until it is done or a signal arrives.
int run_worker(const std::filesystem::path& batch, int games_at_once);

// The organiser's commands, in organiser_commands.cpp. Each makes the change that
// lib/event/run/organiser.hpp describes, through the run if one is going, and returns the text of
// the event that was recorded.

/// At most one flag is set. With none, the player's finished games stand.
struct WithdrawOptions {
    std::string player;
    bool undo = false;
    bool forfeit = false;
    bool annul = false;
};

/// `hex-tourney withdraw`.
std::string withdraw_player(const std::filesystem::path& database, const WithdrawOptions& options);
std::string withdraw_player(const std::filesystem::path& database, const std::string& name,
                            bool undo);
std::string withdraw_player(const std::filesystem::path& database, const std::string& name,
                            WithdrawalTerms terms);

/// `hex-tourney replay`.
std::string order_replay(const std::filesystem::path& database, GameId game,
                         const std::string& grounds);

/// `hex-tourney overrule`.
std::string overrule_game(const std::filesystem::path& database, GameId game,
                          const std::string& winner, const std::string& grounds);

/// `hex-tourney enter`: stores all the games of `sources`, or none if one has errors or does not
/// fit the tournament. See `enter_records`.
std::string enter_games(const std::filesystem::path& database, const SourceOptions& sources);

/// `hex-tourney pause`, `resume` and `reload`, which need a run.
std::string pause_run(const std::filesystem::path& database, bool finish_games);
std::string resume_run(const std::filesystem::path& database);
std::string reload_run(const std::filesystem::path& database);

// The output of those commands. Only CSV, which has no place for notes, writes to `remarks`.

/// What `status` prints. As CSV it is only the standings, as a sheet of marks.
void write_status(const TournamentStatus& status, OutputFormat format, std::ostream& results,
                  std::ostream& remarks);

/// What `run` prints at its end: the rounds, the crosstable, the Elo table, the faults and any
/// champion or verdict. As CSV it is only the Elo table.
void write_final_results(const TournamentStatus& status, OutputFormat format, std::ostream& results,
                         std::ostream& remarks);

/// What `check` prints of the single questions that it asks a GTP engine, with a verdict on those.
void write_probe_report(const ProbeReport& report, OutputFormat format, std::ostream& results);

} // namespace hexarena
