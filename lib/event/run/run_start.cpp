#include "lib/event/run/run_start.hpp"

#include <system_error>

#include <fmt/format.h>
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/map.hpp>

#include "formats/source/input.hpp"
#include "formats/source/overwrite_checks.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/base/os/file.hpp"
#include "lib/base/process/program_file.hpp"
#include "lib/engines/entrants/identity_files.hpp"
#include "lib/engines/entrants/protocol_fit.hpp"
#include "lib/engines/program.hpp"
#include "lib/event/run/organiser.hpp"
#include "lib/event/run/run_observers.hpp"
#include "lib/event/store/writer.hpp"

namespace hexarena {
namespace {

bool is_same_file(const std::filesystem::path& one, const std::filesystem::path& another) {
    std::error_code unknown;
    return !another.empty() &&
           (equivalent(one, another, unknown) || weakly_canonical(absolute(one), unknown) ==
                                                     weakly_canonical(absolute(another), unknown));
}

/// The files that a run reads or stores games in, each with a description for messages.
std::vector<std::pair<std::filesystem::path, std::string>>
files_in_use(const TournamentConfig& config, const std::filesystem::path& database) {
    std::vector<std::pair<std::filesystem::path, std::string>> inputs{
        {config.file, "the tournament's file"},
        {config.openings.source, "the file of openings"},
        {database, "the database"}};
    for (const std::string_view suffix : database_companion_suffixes) {
        inputs.emplace_back(database.string().append(suffix), "the database");
    }
    for (const PlayerConfig& player : config.players) {
        Launch launch = player.entrant.engine.launch;
        if (const auto program = player.entrant.has_process()
                                     ? find_program(launch.arguments.front(), player.base_folder)
                                     : std::nullopt) {
            launch.arguments.front() = *program;
            for (const std::filesystem::path& file : program_files(launch)) {
                inputs.emplace_back(file, "an engine's program");
            }
        }
    }
    return inputs;
}

/// Throws `UsageError` if the log or the report would be written over the other or over a file that
/// the tournament reads, and unless `is_forced` also over a file of another kind. Call it before
/// the database is opened.
void require_distinct_outputs(const TournamentConfig& config, const std::filesystem::path& database,
                              bool is_forced) {
    for (const PlayerConfig& player : config.players) {
        for (const std::string& file : player.files) {
            const auto listed = normal_path(player.entrant.engine.launch.folder / file);
            for (const std::filesystem::path& output : {database, config.log, config.report}) {
                if (!output.empty() && lies_within(normal_path(absolute(output)), listed)) {
                    throw UsageError(
                        fmt::format(R"({} is written to, so it cannot be among the "files" of {})",
                                    output.string(), in_quotes(player.entrant.engine.name)));
                }
            }
        }
    }
    if (config.log.empty() && config.report.empty()) {
        return;
    }
    const auto inputs = files_in_use(config, database);
    for (const std::filesystem::path& output : {config.log, config.report}) {
        const auto refuse = [&](const std::string& what) {
            throw UsageError(fmt::format("{} is {}, and cannot be the log or the report",
                                         output.string(), what));
        };
        for (const auto& [input, what] : inputs) {
            if (!output.empty() && is_same_file(output, input)) {
                refuse(what);
            }
        }
    }
    if (!config.log.empty() && is_same_file(config.log, config.report)) {
        throw UsageError(config.log.string() + " cannot be both the log and the report");
    }
    OutputFile{config.log, is_forced}.require_replaceable({"a log", ProtocolLog::recognises});
    OutputFile{config.report, is_forced}.require_replaceable(report_kind());
}

/// Unless the configuration says otherwise, default openings are spread and given ones are not. A
/// stored tournament that began with default openings keeps the setting that it had.
bool spreads_openings(const TournamentConfig& config, const TournamentState& state) {
    if (config.rules.format->traits().gives_marks) {
        return false;
    }
    const bool began_with_defaults = state.rules && state.rules->openings == default_openings;
    return config.openings.spread.value_or(config.rules.openings == default_openings &&
                                           (!began_with_defaults || state.rules->spread_openings));
}

/// An organiser's command holds the database only briefly, and is waited for.
void lock_database(const std::filesystem::path& path, RunStart& start, const NoticeSink& notify,
                   const StopRequest& stop_request) {
    bool has_notified = false;
    for (const Deadline patience(patience_with_writer); !start.database;) {
        try {
            start.database = std::make_unique<Database>(path, Database::Access::create, notify);
        } catch (const DatabaseInUse&) {
            if (has_run(path) || patience.elapsed() > patience.limit()) {
                throw;
            }
            if (patience.elapsed() > Seconds(2) && !std::exchange(has_notified, true)) {
                notify("Waiting for another command to release the database...");
            }
            wait_unless_interrupted(Seconds(0.05), stop_request);
        }
    }
    if (!path.empty()) {
        start.folder = std::make_unique<RunFolder>(path);
    }
}

/// Throws `UsageError` if so many engines cannot play that the configuration must be at fault.
void require_enough_engines(const TournamentConfig& config, const RunStart& start) {
    const Ledger& ledger = start.state.ledger;
    const std::map<PlayerId, std::string>& failures = start.enrolment.failures;
    const std::size_t needed =
        config.on_failure || config.failure_policy() != OnFailure::wait ? 1 : 2;
    bool lacks_any = ledger.active_players().size() - failures.size() < needed;
    std::string text;
    for (const auto& [player, failure] : failures) {
        lacks_any |= ledger.place_of(player) < config.rules.format->roles().size();
        const std::string line = describe_failure(start.state.players[player].name, failure) + '\n';
        if (ledger.references.contains(player) && start.schedule->games_left() > 0) {
            throw UsageError(line + "It is a reference, so no game was started.");
        }
        text += line;
    }
    if (!failures.empty() && lacks_any && start.schedule->games_left() > 0) {
        throw UsageError(text + "No game was started.");
    }
}

/// Returns the engines that were tried.
std::vector<PlayerId> try_engines(const RunSetup& setup, RunStart& start, const NoticeSink& notify,
                                  const StopRequest& stop_request) {
    const TournamentConfig& config = setup.config;
    std::vector<PlayerId> tried;
    if (setup.executor.tries_engines) {
        tried = start.schedule->games_left() > 0
                    ? start.enrolment.contestants | ranges::views::keys | ranges::to_vector
                    : start.enrolment.unchecked;
    }
    // A withdrawal outlasts the run, so an engine gets further tries before it is withdrawn.
    std::vector<Seconds> delays = setup.failure_limits().start_delays;
    delays.resize(config.failure_policy() == OnFailure::wait ? 0 : 2);
    const std::vector<std::string> notes = try_players(
        tried, start.enrolment, setup.executor.engines.get(), delays, stop_request, start.state);
    require_enough_engines(config, start);
    std::ranges::for_each(notes, notify);
    for (const auto& [player, failure] : start.enrolment.failures) {
        notify("Warning: " +
               std::string(trim(describe_failure(start.state.players[player].name, failure))));
    }
    return tried;
}

/// Says what is stored, and how much is left to play.
void announce_plan(const RunSetup& setup, const RunStart& start, const NoticeSink& notify) {
    const Schedule& schedule = *start.schedule;
    const bool is_count_known = schedule.format()->game_count() == GameCount::planned;
    notify(fmt::format("{}: {} stored in {}{}.", describe_tournament(setup.config.rules),
                       counted(schedule.games_played(), "game"),
                       start.folder ? setup.options.database.string() : "memory",
                       is_count_known ? fmt::format(", {} to play", schedule.games_left()) : ""));
    std::vector<std::string> lineup(schedule.ledger().lineup.size());
    std::ranges::transform(schedule.ledger().lineup, lineup.begin(),
                           [&](PlayerId player) { return start.state.players[player].name; });
    std::ranges::for_each(schedule.format()->announcement(lineup, schedule.games_left() == 0),
                          notify);
}

/// Reinstates the students whom an earlier run withdrew, since a late submission or a package that
/// has been installed may let them play. No other mark depends on that.
void give_students_another_try(const TournamentConfig& config, RunStart& start) {
    if (!start.database || !config.rules.format->traits().gives_marks) {
        return;
    }
    std::map<std::string, EventKind> last_departure;
    for (const TournamentEvent& event : load_events(*start.database)) {
        if (event.kind == EventKind::failure || event.kind == EventKind::withdrawal) {
            last_departure[event.player] = event.kind;
        }
    }
    for (const PlayerId player : std::vector(start.state.ledger.withdrawn)) {
        if (last_departure[start.state.players[player].name] == EventKind::failure) {
            start.state.ledger.reinstate(player);
        }
    }
}

void prepare_run(RunSetup& setup, RunStart& start, const NoticeSink& notify,
                 const StopRequest& stop_request) {
    auto& [config, options, openings, executor] = setup;
    TournamentState& state = start.state;
    Enrolment& enrolment = start.enrolment;
    config.rules.spread_openings = spreads_openings(config, state);
    for (const std::string& note : fit_protocols(config, openings)) {
        notify("Note: " + note);
    }
    EntrantOptions wishes{.on_change = options.accept_changes ? OnChange::accept : OnChange::refuse,
                          .runs_engines_here = executor.tries_engines};
    if (options.replay_changed) {
        wishes.load_without_games_of = [&](const auto& players) {
            TournamentState loaded = load_state(*start.database, players);
            loaded.ledger.withdrawn = start.state.ledger.withdrawn;
            loaded.ledger.departures = start.state.ledger.departures;
            return loaded;
        };
    }
    give_students_another_try(config, start);
    enrolment = prepare_entrants(config, state, wishes, notify, stop_request);

    std::vector<int> new_matches = start.schedule.emplace(setup.schedule(state.ledger)).replan();
    const std::vector<PlayerId> tried = try_engines(setup, start, notify, stop_request);
    auto failed = enrolment.failures | ranges::views::keys | ranges::to_vector;
    std::erase_if(failed, [&](PlayerId player) { return !start.schedule->has_games_for(player); });
    if (const auto terms = withdrawal_terms(config.failure_policy()); terms && !failed.empty()) {
        // Planned anew, so that no round is paired with engines that will not play in it.
        state.ledger.withdraw(failed, *terms);
        new_matches = start.schedule.emplace(setup.schedule(state.ledger)).replan();
    }

    if (!start.database) {
        lock_database(options.database, start, notify, stop_request);
        if (load_rules(*start.database)) {
            throw UsageError(options.database.string() + " was just made by another hex-tourney");
        }
    }
    Database& database = *start.database;
    start.executor = executor.make(database);
    if (executor.keeps_to_machine && start.schedule->games_left() > 0) {
        database.use_write_ahead_log();
    }
    std::vector<std::string> notices;
    database.transact([&](SQLite::Database&) {
        for (const PlayerId player : enrolment.replayed) {
            const std::string& name = state.players[player].name;
            enrolment.events.push_back(
                {EventKind::engine_replay,
                 fmt::format("{} has changed, so its games are played again: set aside {}.",
                             in_quotes(name), counted(set_aside_games(database, player), "game")),
                 name});
        }
        save_enrolment(database, state, enrolment);
        std::ranges::transform(enrolment.events, std::back_inserter(notices),
                               &TournamentEvent::text);
        save_matches(database, start.schedule->ledger(), new_matches);
        clear_suspensions(database);
        save_report_file(database, setup.config.report, setup.config.shows_commands);
        for (const PlayerId player : tried) {
            save_start_failure(database, player, "");
        }
        for (const auto& [player, failure] : enrolment.failures) {
            save_start_failure(database, player, failure);
        }
        for (const PlayerId player : failed) {
            const std::string notice = save_failure(
                database, state.ledger, player, state.players[player].name, "could not be started");
            // A student's warning has said all, since the next run tries again.
            if (!config.rules.format->traits().gives_marks) {
                notices.push_back(notice);
            }
        }
    });
    announce_plan(setup, start, notify);
    std::ranges::for_each(notices, notify);
}

} // namespace

RunSetup::RunSetup(TournamentConfig given, PlayOptions play_options)
    : config(with_roles(std::move(given))), options(std::move(play_options)),
      openings(load_openings(config.openings, config.rules.rules, config.rules.seed)) {
    config.database = options.database;
    config.rules.openings = openings.description();
    if (options.database.empty() && !config.report.empty()) {
        throw UsageError(R"(a "report" is made from the database, so it needs one)");
    }
    require_distinct_outputs(config, options.database, options.force);
    executor = plan_executor(options.executors, config, options.make_human);
}

Schedule RunSetup::schedule(Ledger ledger) const {
    return config.rules.schedule(std::move(ledger), executor.games_at_once,
                                 executor.games_in_batches);
}

FailureLimits RunSetup::failure_limits() const {
    FailureLimits limits{.faults_in_a_row = config.max_faults, .attempts = config.max_attempts};
    if (config.has_human()) {
        // A person who has left the keyboard should not be asked again and again.
        limits.attempts = limits.abandoned_games = 1;
    }
    return limits;
}

RunStart start_run(RunSetup& setup, const NoticeSink& notify, const StopRequest& stop_request) {
    const std::filesystem::path& path = setup.options.database;
    RunStart start;
    if (std::error_code unknown; exists(path, unknown)) {
        lock_database(path, start, notify, stop_request);
        start.state = load_state(*start.database);
    }
    const std::vector<StoredPlayer> stored = start.state.players;
    try {
        prepare_run(setup, start, notify, stop_request);
    } catch (const std::exception&) {
        // A database that has appeared meanwhile is another run's.
        if (std::error_code unknown; !stored.empty() || !exists(path, unknown)) {
            remove_snapshots(path, stored);
        }
        throw;
    }
    return start;
}

} // namespace hexarena
