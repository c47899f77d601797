#include "lib/tournament/run.hpp"

#include <algorithm>
#include <iostream>

#include <fmt/format.h>
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/map.hpp>
#include <range/v3/view/transform.hpp>

#include "formats/text/phrases.hpp"
#include "formats/text/unicode.hpp"
#include "lib/core/ascii.hpp"
#include "lib/job/local_executor.hpp"
#include "lib/os/terminal.hpp"
#include "lib/play/human_player.hpp"
#include "lib/tournament/admission.hpp"
#include "lib/tournament/coordinator.hpp"
#include "lib/tournament/failed_engines.hpp"
#include "lib/tournament/live_report.hpp"
#include "lib/tournament/progress_display.hpp"
#include "lib/tournament/protocol_log.hpp"
#include "lib/tournament/repeat_watch.hpp"
#include "lib/tournament/run_outputs.hpp"
#include "lib/tournament/status_output.hpp"
#include "lib/tournament/stray_text_watch.hpp"

namespace hexarena {
namespace {

void tell(const std::string& line) {
    std::cerr << printable_lines(line) + '\n';
}

std::unique_ptr<Executor> make_local_executor(const TournamentConfig& config) {
    LocalSettings settings{config.concurrency, config.cpus_per_game, config.players.size()};
    if (config.has_human()) {
        settings.reserve = 0; // A result is then told before the next game asks for a move.
    }
    return std::make_unique<LocalExecutor>(settings, [](const Cancellation& cancellation) {
        return std::make_unique<HumanPlayer>(static_cast<int>(Stream::input), std::cerr,
                                             wants_colour(Stream::error), cancellation);
    });
}

/// Unless the organiser says, default openings are spread, and given ones are not. But a stored
/// tournament goes on with its default openings as it began.
bool spreads_openings(const TournamentConfig& config, const TournamentState& state) {
    const bool began_with_defaults = state.rules && state.rules->openings == default_openings;
    return config.openings.spread.value_or(
        config.rules.openings == default_openings &&
        (!began_with_defaults || state.rules->format.spread_openings));
}

/// The steps of one `run` command, and what they share.
class TournamentRun {
public:
    TournamentRun(TournamentConfig config, const RunOptions& options)
        : config_(std::move(config)), options_(options),
          openings_(config_.openings, config_.rules.rules, config_.rules.seed) {
        config_.rules.openings = openings_.description();
        config_.rules.format.least_batch =
            config_.executor ? options_.remote->games_at_once : config_.concurrency;
        require_distinct_outputs(config_, options_.database);
    }

    int run() {
        try {
            prepare();
        } catch (const Cancelled&) {
            return interrupts_.exit_status();
        }
        play();
        executor_.reset();
        state_.ledger = schedule_->ledger();
        state_.suspended = load_suspensions(*database_);
        const TournamentStatus status = load_status(*database_, state_);
        write_final_results(status, options_.format, std::cout, std::cerr);
        if (status.games_left == 0) {
            return interrupts_.exit_status();
        }
        std::ranges::for_each(describe_waiting_games(status), tell);
        tell(fmt::format("Stopped with {} stored in {}. Run again with --db {} to go on.",
                         counted(status.games_played, "game"), options_.database.string(),
                         options_.database.string()));
        return interrupts_.exit_status() != 0 ? interrupts_.exit_status() : 1;
    }

private:
    /// Nothing is written, and no database is made, until everything has been checked.
    void prepare() {
        if (std::error_code unknown; exists(options_.database, unknown)) {
            database_.emplace(options_.database, Database::Access::create);
            state_ = load_state(*database_);
        }
        config_.rules.format.spread_openings = spreads_openings(config_, state_);
        enrolment_ = enrol(config_, options_.accept_changes, state_);
        if (!config_.executor) {
            executor_ = make_local_executor(config_);
        }
        std::vector<int> changed_matches = plan();
        const std::vector<FailedEngine> failed = admit_engines();
        if (const auto terms = withdrawal_terms(on_failure()); terms && !failed.empty()) {
            // Planned anew, so that no round is paired with engines that will not play in it.
            state_.ledger.withdraw(failed | ranges::views::transform(&FailedEngine::player) |
                                       ranges::to_vector,
                                   *terms);
            changed_matches = plan();
        }

        if (!database_ &&
            load_rules(database_.emplace(options_.database, Database::Access::create))) {
            throw UsageError(options_.database.string() + " was just made by another hex-tourney");
        }
        if (config_.executor) {
            executor_ = options_.remote->make_executor(*database_);
        } else if (schedule_->games_left() > 0) {
            database_->use_write_ahead_log();
        }
        database_->transact([&](SQLite::Database&) {
            save_enrolment(*database_, state_, enrolment_);
            save_matches(*database_, schedule_->ledger(), changed_matches);
            clear_suspensions(*database_);
            failure_notices_ = save_failures(*database_, state_.ledger, failed);
        });
    }

    OnFailure on_failure() const { return config_.on_failure.value_or(OnFailure::wait); }

    std::vector<int> plan() {
        return schedule_.emplace(state_.ledger, config_.rules.format).replan();
    }

    /// Returns the engines that cannot start and have games to play. Throws `UsageError` if so
    /// many cannot that the configuration must be at fault.
    std::vector<FailedEngine> admit_engines() {
        Admission admission;
        if (!config_.executor || options_.remote->try_engines) {
            // A withdrawal outlasts the run, so it does not rest on one try.
            std::vector<Seconds> delays = Patience().start_delays;
            delays.resize(on_failure() == OnFailure::wait ? 0 : 2);
            const auto everyone = enrolment_.contestants | ranges::views::keys | ranges::to_vector;
            admission = try_players(schedule_->games_left() > 0 ? everyone : enrolment_.unchecked,
                                    enrolment_, config_.concurrency, delays, interrupts_, state_);
        }
        admission.failures.insert(enrolment_.missing.begin(), enrolment_.missing.end());
        const std::string failures = describe_failures(admission.failures, state_);
        const std::size_t able = state_.ledger.active_players().size() - admission.failures.size();
        if (!failures.empty() && schedule_->games_left() > 0 &&
            able < (config_.on_failure ? 1 : 2)) {
            throw UsageError(failures + "No game was started.");
        }
        for (const std::string& note : admission.notes) {
            tell("Note: " + note);
        }
        std::vector<FailedEngine> failed;
        for (const auto& [player, failure] : admission.failures) {
            tell("Warning: " + std::string(trim(describe_failures({{player, failure}}, state_))));
            unable_.push_back(player);
            if (schedule_->has_games_for(player)) {
                failed.push_back({player, state_.players[player].name, "could not be started"});
            }
        }
        return failed;
    }

    std::vector<GameJob> unplayed_jobs(const JobMaker& jobs) const {
        std::vector<GameJob> unplayed;
        for (const auto& [game, fixture] : state_.unplayed) {
            if (const Match& match = schedule_->ledger().matches()[fixture.match];
                jobs.can_make(match)) {
                unplayed.push_back(jobs.make(game, match, fixture.number));
            }
        }
        return unplayed;
    }

    void announce() const {
        const FormatSettings& format = config_.rules.format;
        const int played = schedule_->games_played();
        const bool is_count_known =
            format.kind != TournamentFormat::sprt && format.kind != TournamentFormat::adaptive;
        tell(fmt::format("{}: {} stored in {}{}.", describe_tournament(config_.rules),
                         counted(played, "game"), options_.database.string(),
                         is_count_known ? fmt::format(", {} to play", schedule_->games_left())
                                        : ""));
        if (format.kind == TournamentFormat::sprt) {
            tell(describe(format.sprt));
        }
        std::ranges::for_each(enrolment_.events, tell);
        std::ranges::for_each(failure_notices_, tell);
    }

    void play() {
        announce();
        ProgressDisplay display(is_interactive(Stream::error) && !config_.has_human(),
                                config_.rules.format);
        RepeatWatch repeats(display);
        StrayTextWatch stray_text(display);
        std::vector<RunObserver*> observers{&display, &repeats, &stray_text};
        std::optional<ProtocolLog> log;
        std::optional<LiveReport> report;
        if (!config_.log.empty()) {
            observers.push_back(&log.emplace(config_.log));
        }
        if (!config_.report.empty()) {
            observers.push_back(&report.emplace(options_.database, config_.report, display));
        }
        const JobMaker jobs(config_.rules, openings_, enrolment_.contestants, log.has_value());
        executor_->begin(unplayed_jobs(jobs),
                         [&](const std::string& text) { display.on_warning(text); });
        Dispatcher dispatcher(*schedule_, state_.unplayed, state_.last_game);
        for (const PlayerId player : unable_) {
            dispatcher.suspend(player);
        }
        Patience patience{.faults_in_a_row = config_.max_faults,
                          .attempts = config_.max_attempts,
                          .on_failure = on_failure()};
        if (config_.has_human()) {
            // A person who has left the keyboard is not to be asked again and again.
            patience.attempts = patience.abandoned_games = 1;
        }
        Coordinator(*database_, *schedule_, dispatcher, jobs, *executor_, observers, patience)
            .run([this] { return interrupts_.request(); });
        if (report && interrupts_.request() != Interrupts::Request::stop_now) {
            report->finish();
        }
    }

    TournamentConfig config_;
    const RunOptions& options_;
    OpeningBook openings_;
    Interrupts interrupts_;
    std::optional<Database> database_;
    TournamentState state_;
    Enrolment enrolment_;
    std::vector<PlayerId> unable_; ///< To start, before the first game of this run.
    std::vector<std::string> failure_notices_;
    std::optional<Schedule> schedule_;
    std::unique_ptr<Executor> executor_;
};

} // namespace

int run_tournament(TournamentConfig config, const RunOptions& options) {
    if (config.executor && !options.remote) {
        config.executor->fail("asks for a cluster, which this program cannot use");
    }
    return TournamentRun(std::move(config), options).run();
}

} // namespace hexarena
