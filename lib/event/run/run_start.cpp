#include "lib/event/run/run_start.hpp"

#include <system_error>

#include <fmt/format.h>
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/map.hpp>

#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/engines/entrants/identity_files.hpp"
#include "lib/engines/entrants/protocol_fit.hpp"
#include "lib/event/run/games_played_elsewhere.hpp"
#include "lib/event/run/organiser.hpp"
#include "lib/event/run/output_checks.hpp"
#include "lib/event/store/writer.hpp"

namespace hexarena {
namespace {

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

/// Takes the database's lock if the start has none yet, which makes the file.
Database& created_database(const std::filesystem::path& path, RunStart& start,
                           const NoticeSink& notify, const StopRequest& stop_request) {
    if (!start.database) {
        lock_database(path, start, notify, stop_request);
        if (load_rules(*start.database)) {
            throw UsageError(path.string() + " was just made by another hex-tourney");
        }
    }
    return *start.database;
}

/// Stores the `new_matches` of the schedule. If new settings may have given entered games other
/// places, it settles those and plans anew instead. Returns the events.
std::vector<std::string> save_first_plan(const RunSetup& setup, RunStart& start,
                                         const std::vector<int>& new_matches) {
    Database& database = *start.database;
    if (!setup.config.rules.format->traits().moves_entered_games() ||
        load_entered_games(database).empty()) {
        save_matches(database, start.schedule->ledger(), new_matches);
        return {};
    }
    std::vector<std::string> events = settle_entered_games(database);
    start.state = load_state(database);
    Schedule& schedule = start.schedule.emplace(setup.schedule(start.state.ledger));
    save_matches(database, schedule.ledger(), schedule.replan());
    return events;
}

void fit_to_stored(RunSetup& setup, const TournamentState& state, const NoticeSink& notify) {
    setup.config.rules.spread_openings = spreads_openings(setup.config, state);
    for (const std::string& note : fit_protocols(setup.config, setup.openings)) {
        notify("Note: " + note);
    }
}

RunStart open_if_stored(const std::filesystem::path& path, const NoticeSink& notify,
                        const StopRequest& stop_request) {
    RunStart start;
    if (std::error_code unknown; exists(path, unknown)) {
        lock_database(path, start, notify, stop_request);
        start.state = load_state(*start.database);
    }
    return start;
}

void prepare_run(RunSetup& setup, RunStart& start, const NoticeSink& notify,
                 const StopRequest& stop_request) {
    auto& [config, options, openings, executor] = setup;
    TournamentState& state = start.state;
    Enrolment& enrolment = start.enrolment;
    fit_to_stored(setup, state, notify);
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

    Database& database = created_database(options.database, start, notify, stop_request);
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
        std::ranges::move(save_first_plan(setup, start, new_matches), std::back_inserter(notices));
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
    RunStart start = open_if_stored(path, notify, stop_request);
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

void set_up_event(RunSetup setup, const NoticeSink& notify) {
    const StopRequest never = [] { return Interrupts::Request::none; };
    RunStart start = open_if_stored(setup.options.database, notify, never);
    fit_to_stored(setup, start.state, notify);
    const EntrantOptions wishes{.on_change = setup.options.accept_changes ? OnChange::accept
                                                                          : OnChange::refuse,
                                .looks_at_programs = false};
    const Enrolment enrolment = prepare_entrants(setup.config, start.state, wishes, notify, never);
    const std::vector<int> new_matches =
        start.schedule.emplace(setup.schedule(start.state.ledger)).replan();
    Database& database = created_database(setup.options.database, start, notify, never);
    std::vector<std::string> events;
    database.transact([&](SQLite::Database&) {
        save_enrolment(database, start.state, enrolment);
        events = save_first_plan(setup, start, new_matches);
        save_report_file(database, setup.config.report, setup.config.shows_commands);
    });
    announce_plan(setup, start, notify);
    for (const TournamentEvent& event : enrolment.events) {
        notify(event.text);
    }
    std::ranges::for_each(events, notify);
}

} // namespace hexarena
