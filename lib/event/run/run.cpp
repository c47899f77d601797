#include "lib/event/run/run.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/map.hpp>
#include <range/v3/view/transform.hpp>

#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/event/config/tuning_players.hpp"
#include "lib/event/executors/local_executor.hpp"
#include "lib/event/run/builds.hpp"
#include "lib/event/run/coordinator.hpp"
#include "lib/event/run/dispatcher.hpp"
#include "lib/event/run/engine_trials.hpp"
#include "lib/event/run/enrolment.hpp"
#include "lib/event/run/failed_engines.hpp"
#include "lib/event/run/identity_files.hpp"
#include "lib/event/run/job_maker.hpp"
#include "lib/event/run/live_report.hpp"
#include "lib/event/run/overwrite_checks.hpp"
#include "lib/event/run/protocol_fit.hpp"
#include "lib/event/run/protocol_log.hpp"
#include "lib/event/run/repeat_and_stray_text_warnings.hpp"
#include "lib/event/run/request_handler.hpp"
#include "lib/event/run/rescue.hpp"
#include "lib/event/run/sandbox_views.hpp"
#include "lib/event/schedule/tuning.hpp"
#include "lib/event/status/plan_announcement.hpp"
#include "lib/event/store/run_folder.hpp"
#include "lib/event/store/writer.hpp"

namespace hexarena {
namespace {

std::unique_ptr<Executor> make_local_executor(const TournamentConfig& config,
                                              const PlayOptions& options) {
    LocalSettings settings{config.concurrency, config.cpus_per_game, config.players.size()};
    if (config.players.size() > engines_kept_running) {
        // Each thread needs enough jobs to choose from to find those of its own engines.
        settings.reserve += 32 * static_cast<std::size_t>(config.concurrency - 1);
    }
    if (config.has_human()) {
        settings.reserve = 0; // Each result is then shown before the next game asks for a move.
    }
    return std::make_unique<LocalExecutor>(settings, options.make_human);
}

/// Unless the configuration says otherwise, default openings are spread and given ones are not. A
/// stored tournament that began with default openings keeps the setting that it had.
bool spreads_openings(const TournamentConfig& config, const TournamentState& state) {
    const bool began_with_defaults = state.rules && state.rules->openings == default_openings;
    return config.openings.spread.value_or(
        config.rules.openings == default_openings &&
        (!began_with_defaults || state.rules->format.spread_openings));
}

/// The steps of one `Tournament::play`, and what they share.
class TournamentRun {
public:
    TournamentRun(TournamentConfig config, const PlayOptions& options, const OpeningBook& openings,
                  RunObserver& observer, StopRequest stop_request)
        : config_(std::move(config)), options_(options), openings_(openings), observer_(observer),
          stop_request_(std::move(stop_request)) {}

    TournamentStatus run() {
        if (std::error_code unknown; exists(options_.database, unknown)) {
            state_ = load_state(open_database());
        }
        const std::vector<StoredPlayer> stored = state_.players;
        try {
            prepare();
        } catch (const std::exception&) {
            // A database that has appeared meanwhile is another run's.
            if (std::error_code unknown; !stored.empty() || !exists(options_.database, unknown)) {
                remove_snapshots(options_.database, stored);
            }
            throw;
        }
        Rescue rescue;
        try {
            database_->watch_file();
            play(rescue);
            return finish();
        } catch (const Error&) {
            if (database_->has_lost_file()) {
                throw Error(rescue.save(*database_, config_.rules.rules));
            }
            throw;
        }
    }

private:
    TournamentStatus finish() {
        executor_.reset();
        if (schedule_->games_left() == 0) {
            remove_snapshots(options_.database, {});
        }

        state_.rules = load_rules(*database_);
        state_.players = load_players(*database_);
        state_.ledger = schedule_->ledger();
        state_.suspended = load_suspensions(*database_);
        return load_status(*database_, state_);
    }

    /// Nothing but snapshots is written, and no database is made, until everything has been
    /// checked.
    void prepare() {
        config_.rules.format.spread_openings = spreads_openings(config_, state_);
        ready_engines();
        const std::set<PlayerId> replayed =
            options_.replay_changed ? find_changed_engines(config_, state_) : std::set<PlayerId>();
        if (!replayed.empty()) {
            state_ = load_state_for_replay(*database_, replayed);
        }
        enrolment_ = enrol(config_, options_.accept_changes, state_, replayed);
        for (const std::string& note : enrolment_.notes) {
            observer_.on_notice("Note: " + note);
        }
        if (!config_.executor) {
            executor_ = make_local_executor(config_, options_);
        }
        std::vector<int> changed_matches = plan();
        const std::vector<FailedEngine> failed = try_engines();
        if (const auto terms = withdrawal_terms(on_failure()); terms && !failed.empty()) {
            // Planned anew, so that no round is paired with engines that will not play in it.
            state_.ledger.withdraw(failed | ranges::views::transform(&FailedEngine::player) |
                                       ranges::to_vector,
                                   *terms);
            changed_matches = plan();
        }

        if (!database_ && load_rules(open_database())) {
            throw UsageError(options_.database.string() + " was just made by another hex-tourney");
        }
        if (config_.executor) {
            executor_ = options_.remote->make_executor(*database_);
        } else if (schedule_->games_left() > 0) {
            database_->use_write_ahead_log();
        }
        database_->transact([&](SQLite::Database&) {
            for (const PlayerId player : replayed) {
                enrolment_.events.push_back(
                    fmt::format("{} has changed, so its games are played again: set aside {}.",
                                in_quotes(state_.players[player].name),
                                counted(set_aside_games(*database_, player), "game")));
            }
            save_enrolment(*database_, state_, enrolment_);
            save_matches(*database_, schedule_->ledger(), changed_matches);
            clear_suspensions(*database_);
            save_report_file(*database_, config_.report, config_.shows_commands);
            for (const auto& [player, cause] : start_failures_) {
                save_start_failure(*database_, player, cause);
            }
            failure_notices_ = save_failures(*database_, state_.ledger, failed);
        });
    }

    /// What comes before the engines' programs can be looked for.
    void ready_engines() {
        for (const std::string& note : fit_protocols(config_, openings_)) {
            observer_.on_notice("Note: " + note);
        }
        const auto has_build = [](const PlayerConfig& one) { return !one.build.command.empty(); };
        const bool runs_engines_here = !config_.executor || options_.remote->try_engines ||
                                       std::ranges::any_of(config_.players, has_build);
        const auto warnings = plan_sandboxes(config_, options_.database, runs_engines_here);
        for (const std::string& warning : warnings) {
            observer_.on_notice("Warning: " + warning);
        }
        const bool takes_changes = options_.accept_changes || options_.replay_changed;
        build_engines(config_, state_, observer_, stop_request_,
                      takes_changes && std::ranges::any_of(config_.players, has_build)
                          ? find_changed_engines(config_, state_)
                          : std::set<PlayerId>());
        plan_sandboxes(config_, options_.database, false); // with the files that builds have made
        const std::set<PlayerId> unchanged =
            takes_changes ? std::set<PlayerId>() : players_with_games(state_.ledger);
        for (const std::string& note :
             take_snapshots(config_, state_, unchanged, options_.database)) {
            observer_.on_notice("Note: " + note);
        }
    }

    /// An organiser's command holds the database only briefly, and is waited for.
    Database& open_database() {
        const auto notify = [this](const std::string& text) { observer_.on_notice(text); };
        bool has_notified = false;
        for (const Deadline patience(patience_with_writer); !database_;) {
            try {
                database_.emplace(options_.database, Database::Access::create, notify);
            } catch (const DatabaseInUse&) {
                if (has_run(options_.database) || patience.elapsed() > patience.limit()) {
                    throw;
                }
                if (patience.elapsed() > Seconds(2) && !std::exchange(has_notified, true)) {
                    notify("Waiting for another command to release the database...");
                }
                wait_unless_interrupted(Seconds(0.05), stop_request_);
            }
        }
        folder_.emplace(options_.database);
        return *database_;
    }

    OnFailure on_failure() const { return config_.failure_policy(); }

    std::vector<int> plan() {
        return schedule_.emplace(state_.ledger, config_.rules.format).replan();
    }

    /// Returns the engines that cannot start and have games to play. Throws `UsageError` if so
    /// many cannot that the configuration must be at fault.
    std::vector<FailedEngine> try_engines() {
        EngineTrials trials;
        if (!config_.executor || options_.remote->try_engines) {
            // A withdrawal outlasts the run, so an engine gets further tries before it is
            // withdrawn.
            std::vector<Seconds> delays = FailureLimits().start_delays;
            delays.resize(on_failure() == OnFailure::wait ? 0 : 2);
            const auto everyone = enrolment_.contestants | ranges::views::keys | ranges::to_vector;
            const auto& tried = schedule_->games_left() > 0 ? everyone : enrolment_.unchecked;
            trials =
                try_players(tried, enrolment_, config_.concurrency, delays, stop_request_, state_);
            for (const PlayerId player : tried) {
                start_failures_[player].clear();
            }
        }
        trials.failures.insert(enrolment_.missing.begin(), enrolment_.missing.end());
        const std::string failures = describe_failures(trials.failures, state_);
        const std::size_t able = state_.ledger.active_players().size() - trials.failures.size();
        const auto is_tuned = [this](const auto& failure) {
            return schedule_->plan().tuning && role_of(failure.first, state_.ledger);
        };
        if (!failures.empty() && schedule_->games_left() > 0 &&
            (able < (config_.on_failure || on_failure() != OnFailure::wait ? 1 : 2) ||
             std::ranges::any_of(trials.failures, is_tuned))) {
            throw UsageError(failures + "No game was started.");
        }
        for (const std::string& note : trials.notes) {
            observer_.on_notice("Note: " + note);
        }
        std::vector<FailedEngine> failed;
        for (const auto& [player, failure] : trials.failures) {
            observer_.on_notice("Warning: " +
                                std::string(trim(describe_failures({{player, failure}}, state_))));
            failed_to_start_.push_back(player);
            start_failures_[player] = to_valid_utf8(failure);
            if (schedule_->has_games_for(player)) {
                failed.push_back({player, state_.players[player].name, "could not be started"});
            }
        }
        return failed;
    }

    std::vector<GameJob> unplayed_jobs(const JobMaker& jobs) const {
        std::vector<GameJob> unplayed;
        for (const auto& [game, fixture] : state_.unplayed) {
            // An outcome that an earlier version of an engine has left must not count.
            const Match& match = schedule_->ledger().matches()[fixture.match];
            const bool has_changed =
                enrolment_.changes.contains(match.a) || enrolment_.changes.contains(*match.b);
            if (!has_changed && jobs.can_make(schedule_->ledger(), fixture)) {
                unplayed.push_back(jobs.make(game, schedule_->ledger(), fixture));
            }
        }
        return unplayed;
    }

    void announce() const {
        const std::vector<std::string> plan = describe_plan(state_, *schedule_, options_.database);
        for (const auto& notices : {plan, enrolment_.events, failure_notices_}) {
            for (const std::string& notice : notices) {
                observer_.on_notice(notice);
            }
        }
    }

    void play(Rescue& rescue) {
        announce();
        observer_.on_start();
        RepeatWatch repeats(observer_);
        StrayTextWatch stray_text(observer_);
        std::vector<RunObserver*> observers{&rescue, &observer_, &repeats, &stray_text};
        std::optional<ProtocolLog> log;
        std::optional<LiveReport> report;
        if (!config_.log.empty()) {
            observers.push_back(&log.emplace(config_.log, options_.force));
        }
        if (!config_.report.empty()) {
            observers.push_back(&report.emplace(options_.database, config_.report,
                                                config_.shows_commands, observer_));
        }
        JobMaker jobs(config_.rules, openings_, enrolment_.contestants, log.has_value());
        jobs.ask_for_evaluations(config_.evaluations);
        executor_->begin(unplayed_jobs(jobs),
                         [&](const std::string& text) { observer_.on_warning(text); });
        Dispatcher dispatcher(*schedule_, state_.unplayed, state_.last_game);
        for (const PlayerId player : failed_to_start_) {
            dispatcher.suspend(player);
        }
        FailureLimits limits{.faults_in_a_row = config_.max_faults,
                             .attempts = config_.max_attempts,
                             .on_failure = on_failure(),
                             .on_interruption = config_.on_interruption};
        if (config_.has_human()) {
            // A person who has left the keyboard should not be asked again and again.
            limits.attempts = limits.abandoned_games = 1;
        }
        Coordinator coordinator(*database_, *schedule_, dispatcher, jobs, *executor_, observers,
                                limits);
        RequestHandler requests({*database_, *folder_, *schedule_, dispatcher, jobs, coordinator},
                                config_, options_.read_config,
                                !config_.executor || options_.remote->try_engines);
        coordinator.run(stop_request_, [&] { return requests.handle_requests(); });
        folder_->publish(std::nullopt);
        if (report) {
            report->finish(stop_request_);
        }
    }

    TournamentConfig config_;
    const PlayOptions& options_;
    const OpeningBook& openings_;
    RunObserver& observer_;
    StopRequest stop_request_;
    std::optional<Database> database_;
    std::optional<RunFolder> folder_;
    TournamentState state_;
    Enrolment enrolment_;
    /// The engines that failed their trial before the first game.
    std::vector<PlayerId> failed_to_start_;
    std::map<PlayerId, std::string> start_failures_; ///< Empty for one that passed its trial.
    std::vector<std::string> failure_notices_;
    std::optional<Schedule> schedule_;
    std::unique_ptr<Executor> executor_;
};

} // namespace

Tournament::Tournament(TournamentConfig config, PlayOptions options)
    : config_(with_tuning_players(std::move(config))), options_(std::move(options)),
      openings_(config_.openings, config_.rules.rules, config_.rules.seed) {
    if (config_.executor && !options_.remote) {
        config_.executor->fail("asks for a cluster, which this program cannot use");
    }
    config_.database = options_.database;
    config_.rules.openings = openings_.description();
    FormatSettings& format = config_.rules.format;
    format.least_batch = config_.executor ? options_.remote->games_at_once : config_.concurrency;
    if (config_.executor && format.kind == TournamentFormat::tune) {
        format.least_batch = std::max(format.least_batch, options_.remote->games_in_batches);
    }
    require_distinct_outputs(config_, options_.database, options_.force);
}

TournamentStatus Tournament::play(RunObserver& observer, const StopRequest& stop_request) const {
    const StopRequest never = [] { return Interrupts::Request::none; };
    return TournamentRun(config_, options_, openings_, observer,
                         stop_request ? stop_request : never)
        .run();
}

} // namespace hexarena
