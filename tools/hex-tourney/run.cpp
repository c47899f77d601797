#include <algorithm>
#include <filesystem>
#include <functional>
#include <iostream>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <system_error>
#include <utility>

#include <fmt/format.h>

#include "formats/table/table.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/base/os/deadline.hpp"
#include "lib/base/os/interrupts.hpp"
#include "lib/engines/entrants/engine_inputs.hpp"
#include "lib/engines/entrants/enrolment.hpp"
#include "lib/engines/entry/engine_entry.hpp"
#include "lib/event/config/run_flags.hpp"
#include "lib/event/config/tournament_config.hpp"
#include "lib/event/executors/executor_kinds.hpp"
#include "lib/event/schedule/ledger.hpp"
#include "lib/event/status/conclusions.hpp"
#include "lib/event/status/status.hpp"
#include "lib/event/store/database.hpp"
#include "lib/event/store/state.hpp"
#include "lib/game/play/player.hpp"
#include "lib/interface/tournament.hpp"
#include "lib/ratings/stats/sprt.hpp"
#include "lib/web/serve/event_site.hpp"
#include "lib/web/serve/web_server.hpp"
#include "tools/common/command.hpp"
#include "tools/common/diagnostic_printer.hpp"
#include "tools/common/terminal.hpp"
#include "tools/hex-tourney/human_player.hpp"
#include "tools/hex-tourney/options.hpp"
#include "tools/hex-tourney/progress_display.hpp"
#include "tools/hex-tourney/status_output.hpp"

namespace hexarena {
namespace {

struct RunOptions {
    RunFlags flags;
    std::filesystem::path database; ///< By default `database_for(flags)`.
    bool exit_verdict = false;
    std::optional<int> port; ///< On which to serve the page meanwhile.
    std::string address;
    bool quiet = false;
    bool replay_changed = false;
    bool accept_changes = false;
    bool force = false;
    OutputFormat format = OutputFormat::text;
};

std::unique_ptr<Player> make_terminal_player(const Cancellation& cancellation) {
    return std::make_unique<HumanPlayer>(Console{static_cast<int>(Stream::input), std::cerr,
                                                 wants_colour(Stream::error),
                                                 is_terminal(Stream::input)},
                                         cancellation);
}

int exit_status_of(SprtVerdict verdict) {
    return verdict == SprtVerdict::accept_h1 ? 0 : verdict == SprtVerdict::accept_h0 ? 3 : 4;
}

/// Whether a database holds the test of engines that read other files than these do.
bool holds_other_inputs(const std::filesystem::path& path, TournamentConfig config) {
    if (std::error_code unknown; !is_regular_file(path, unknown) || file_size(path, unknown) == 0) {
        return false;
    }
    config.database = path;
    Database database(path, Database::Access::read, print_notice);
    const TournamentState state = load_state(database);
    const std::set<PlayerId> have_played = state.ledger.players_with_games();
    InputFinder finder(config);
    return std::ranges::any_of(config.players, [&](const PlayerConfig& player) {
        const auto id = state.find_player(player.entrant.engine.name);
        const auto stored =
            id && have_played.contains(*id) ? state.players[*id].version.inputs : std::nullopt;
        return stored && !changed_inputs(*stored, finder.find_again(player, *stored)).empty();
    });
}

/// Where the games go if the user names no database. The test of a build, by `--sprt` or with a
/// replaced command, gets a database of its own for each build.
std::filesystem::path database_for(const RunFlags& flags) {
    if (!flags.sprt && (flags.file.empty() || flags.engines.empty())) {
        return default_database(flags);
    }
    const TournamentConfig config = make_config(flags);
    if (!flags.sprt && !config.has_replaced_command) {
        return default_database(flags);
    }
    std::string builds;
    for (const PlayerConfig& player : config.players) {
        // A program that the run itself builds would give the second run another name.
        if (Entrant entrant = player.entrant;
            player.build.command.empty() && !locate_entrant(player, entrant)) {
            builds += entrant.sha256;
        }
    }
    // Which files an engine reads, and which it writes, is known only to a database of its games.
    const std::filesystem::path first = default_database(flags, builds);
    std::filesystem::path path = first;
    for (int number = 2; holds_other_inputs(path, with_roles(config)); ++number) {
        path.replace_filename(fmt::format("{}-{}.db", first.stem().string(), number));
    }
    return path;
}

/// Plays the games that the database lacks, with progress on standard error, and writes the results
/// to standard output. `on_start`, unless empty, is called as the games begin. Returns any verdict
/// asked for, 1 if games are left unplayed, or 128 + the signal if interrupted.
int play_tournament(const RunOptions& options, const std::function<void()>& on_start) {
    TournamentConfig config = make_config(options.flags);
    std::function<TournamentConfig()> read_config;
    if (!options.flags.file.empty()) {
        read_config = [&] { return make_config(options.flags); };
    }
    if (options.exit_verdict && config.rules.format->test() == nullptr) {
        throw UsageError(R"(--exit-verdict needs an SPRT: give --sprt, or "format": "sprt")");
    }
    using enum ProgressDisplay::Style;
    const auto style = is_interactive(Stream::error) && !config.has_human() ? panel : lines;
    std::optional<ProgressDisplay> display(std::in_place, options.quiet ? quiet : style,
                                           options.database, on_start);
    const Tournament tournament(
        std::move(config), {options.database, options.accept_changes, make_terminal_player,
                            read_config, options.replay_changed, options.force, all_executors()});

    Interrupts interrupts;
    TournamentStatus status;
    try {
        status = tournament.play(*display, [&] { return interrupts.request(); });
    } catch (const Cancelled&) {
        return interrupts.exit_status();
    }
    display.reset();

    write_final_results(status, options.format);
    if (!status.is_complete()) {
        std::ranges::for_each(describe_waiting_games(status), print_notice);
    }
    if (status.games_left > games_to_enter(status)) {
        print_notice(
            fmt::format("Stopped with {0} stored in {1}. Run again with --db {1} to go on.",
                        counted(status.games_played, "game"), options.database.string()));
    }
    if (interrupts.exit_status() != 0) {
        return interrupts.exit_status();
    }
    if (options.exit_verdict) {
        return exit_status_of(status.format->test()->verdict());
    }
    return status.is_complete() ? 0 : 1;
}

int run_tournament(RunOptions& options) {
    if (options.database.empty()) {
        options.database = database_for(options.flags);
    }
    if (!options.port) {
        return play_tournament(options, {});
    }
    EventSite site(options.database, make_config(options.flags).shows_commands);
    WebServer server(options.address, *options.port, std::bind_front(&EventSite::answer, &site));
    const int status = play_tournament(options, [&] {
        server.start();
        print_notice("Watch it at " + server.url());
    });
    if (constexpr int first_signal_status = 128; status < first_signal_status) {
        std::cout.flush();
        site.wait_for_spectators();
    }
    return status;
}

} // namespace

ToolCommand run_command() {
    ToolCommand command(
        "run", 10, "Play a tournament; run it again to resume or extend it",
        "hex-tourney run league.json --db league.db --concurrency 4\n"
        "hex-tourney run --engine 'old=./engine-1' --engine 'new=./engine-2 --seed {seed}' "
        "--board 11 --games 100 --time 60+0.5\n"
        "hex-tourney run --engine new=./engine --engine old=./base --sprt 0,10 --exit-verdict\n"
        "hex-tourney run --engine me=human --engine 'bot=hex-engine' --board 7 --openings none");
    auto& options = command.runs(run_tournament);
    RunFlags& flags = options.flags;
    command.option("CONFIG", flags.file, "FILE", "A tournament in JSON; flags amend it");
    command.option("--db", options.database, "FILE",
                   "Where games are stored (default: beside CONFIG, or tournament-HASH.db or "
                   "sprt-HASH.db)");
    command.option("--engine", flags.engines, "[NAME=]COMMAND",
                   "A player, or another command for one of CONFIG; `human` is you");
    command.option("--board", flags.board, "SIZE", "A side, or COLUMNSxROWS (default: 11)");
    command.option("--games", flags.games, "N",
                   "Games in each pairing (default: 2), or to tune with");
    command.option("--sprt", flags.sprt, "ELO0,ELO1[,ALPHA,BETA]",
                   "Test whether the first engine leads the second by ELO1, or only by ELO0");
    command.flag("--exit-verdict", options.exit_verdict,
                 "Exit with 0 if an SPRT accepts H1, 3 for H0, and 4 without a verdict");
    command.flag("--snapshot", flags.snapshot,
                 "Run copies of the engines, so that they can be rebuilt meanwhile");
    command.option("--time", flags.time, "CLOCK", "Seconds, as in 300, 60+0.5, 5/move or 600+30/5");
    command.option("--move-timeout", flags.move_timeout, "SECONDS",
                   "The longest that any move may take");
    command.option("--openings", flags.openings, "SOURCE",
                   "Lines of moves, games, or `none` (default: every first move)");
    command.flag("--no-swap", flags.no_swap, "Play without the swap rule");
    command.flag("--restart", flags.restart, "Start each engine afresh for each game");
    command.option("--seed", flags.seed, "N",
                   "Determines the openings and each {seed} (default: 1)");
    command.option("--anchor", flags.anchors, "NAME=ELO[:SE]",
                   "Fix a rating, or with a standard error hold it loosely (repeatable)");
    command.option("--concurrency", flags.concurrency, "N", "Games at once (default: 1)");
    command.option("--log", flags.log, "FILE", "Append all commands to engines, and their replies");
    command.option("--report", flags.report, "FILE", "Keep an HTML report up to date");
    command.flag("--evaluations", flags.evaluations, "Keep each engine's opinion of its moves");
    command.number("--serve", options.port, 0, 65535, "PORT",
                   "Show the tournament in browsers meanwhile; 0 takes a free port");
    add_page_options(command, options.address, flags.show_commands)->needs("--serve");
    command.flag("--quiet", options.quiet, "Show faults and warnings, and no progress");
    command.flag("--replay-changed", options.replay_changed,
                 "Set aside the games of every engine that has changed, and play them again");
    command.flag("--accept-changes", options.accept_changes,
                 "Go on although an engine or a rule has changed; this is recorded");
    command.force({&options.force});
    command.table_format(options.format);
    return command;
}

} // namespace hexarena
