#include "lib/event/run/run.hpp"

#include <algorithm>
#include <iostream>
#include <memory>
#include <optional>
#include <system_error>
#include <utility>

#include <fmt/format.h>

#include "lib/base/messages/phrases.hpp"
#include "lib/commands/tourney/commands.hpp"
#include "lib/commands/tourney/progress_display.hpp"
#include "lib/event/config/tuning_players.hpp"
#include "lib/event/executors/slurm/cluster_run.hpp"
#include "lib/event/run/engine_inputs.hpp"
#include "lib/event/run/enrolment.hpp"
#include "lib/event/status/status.hpp"
#include "lib/event/status/waiting_games.hpp"
#include "lib/terminal/diagnostic_printer.hpp"
#include "lib/terminal/human_player.hpp"
#include "lib/terminal/terminal.hpp"

namespace hexarena {
namespace {

std::unique_ptr<Player> make_terminal_player(const Cancellation& cancellation) {
    return std::make_unique<HumanPlayer>(static_cast<int>(Stream::input), std::cerr,
                                         wants_colour(Stream::error), cancellation);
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
    const std::set<PlayerId> have_played = players_with_games(state.ledger);
    InputFinder finder(config);
    return std::ranges::any_of(config.players, [&](const PlayerConfig& player) {
        const auto id = state.find_player(player.entrant.engine.name);
        const auto stored =
            id && have_played.contains(*id) ? state.players[*id].version.inputs : std::nullopt;
        return stored && !changed_inputs(*stored, finder.find_again(player, *stored)).empty();
    });
}

} // namespace

int run_tournament(TournamentConfig config, const RunOptions& options) {
    if (options.exit_verdict && config.rules.format.kind != TournamentFormat::sprt) {
        throw UsageError(R"(--exit-verdict needs an SPRT: give --sprt, or "format": "sprt")");
    }
    using enum ProgressDisplay::Style;
    const auto style = is_interactive(Stream::error) && !config.has_human() ? panel : lines;
    std::optional<ProgressDisplay> display(std::in_place, options.quiet ? quiet : style,
                                           config.rules.format, options.database, options.on_start);
    const Tournament tournament(std::move(config),
                                {options.database, options.accept_changes, options.remote,
                                 make_terminal_player, options.read_config, options.replay_changed,
                                 options.force});

    Interrupts interrupts;
    TournamentStatus status;
    try {
        status = tournament.play(*display, [&] { return interrupts.request(); });
    } catch (const Cancelled&) {
        return interrupts.exit_status();
    }
    display.reset();

    write_final_results(status, options.format, std::cout, std::cerr);
    if (!status.is_complete()) {
        std::ranges::for_each(describe_waiting_games(status), print_notice);
        print_notice(
            fmt::format("Stopped with {0} stored in {1}. Run again with --db {1} to go on.",
                        counted(status.games_played, "game"), options.database.string()));
    }
    if (interrupts.exit_status() != 0) {
        return interrupts.exit_status();
    }
    if (options.exit_verdict) {
        return exit_status_of(status.plan.sprt->verdict);
    }
    return status.is_complete() ? 0 : 1;
}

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
    for (int number = 2; holds_other_inputs(path, with_tuning_players(config)); ++number) {
        path.replace_filename(fmt::format("{}-{}.db", first.stem().string(), number));
    }
    return path;
}

int run_from_flags(const RunFlags& flags, RunOptions options) {
    if (options.database.empty()) {
        options.database = database_for(flags);
    }
    TournamentConfig config = make_config(flags);
    if (!flags.file.empty()) {
        options.read_config = [flags] { return make_config(flags); };
    }
    if (config.executor) {
        options.remote = plan_cluster_run(config, options.database);
    }
    return run_tournament(std::move(config), options);
}

} // namespace hexarena
