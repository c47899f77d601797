#include "lib/tournament/run.hpp"

#include <iostream>

#include <fmt/core.h>
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/map.hpp>

#include "formats/text/phrases.hpp"
#include "formats/text/unicode.hpp"
#include "lib/job/local_executor.hpp"
#include "lib/os/terminal.hpp"
#include "lib/play/human_player.hpp"
#include "lib/tournament/admission.hpp"
#include "lib/tournament/coordinator.hpp"
#include "lib/tournament/live_report.hpp"
#include "lib/tournament/progress_display.hpp"
#include "lib/tournament/protocol_log.hpp"
#include "lib/tournament/repeat_watch.hpp"
#include "lib/tournament/status_output.hpp"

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

void require_distinct_outputs(const TournamentConfig& config,
                              const std::filesystem::path& database) {
    for (const std::filesystem::path& output : {config.log, config.report}) {
        if (!output.empty() && weakly_canonical(output) == weakly_canonical(absolute(database))) {
            throw UsageError(output.string() +
                             " is the database, and cannot be the log or the report");
        }
    }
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
        const TournamentStatus status = load_status(*database_, state_);
        write_final_results(status, options_.format, std::cout, std::cerr);
        if (status.games_left == 0) {
            return interrupts_.exit_status();
        }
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
        enrolment_ = enrol(config_, options_.accept_changes, state_);
        schedule_.emplace(state_.ledger, config_.rules.format);
        const std::vector<int> changed_matches = schedule_->replan();
        if (!config_.executor) {
            executor_ = make_local_executor(config_);
        }
        if (!config_.executor || options_.remote->try_engines) {
            try_engines();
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
            for (const int match : changed_matches) {
                save_match(*database_, match, schedule_->ledger().matches()[match]);
            }
        });
    }

    void try_engines() {
        const auto everyone = enrolment_.contestants | ranges::views::keys | ranges::to_vector;
        for (const std::string& note :
             admit_players(schedule_->games_left() > 0 ? everyone : enrolment_.unchecked,
                           enrolment_, config_.concurrency, interrupts_, state_)) {
            tell("Note: " + note);
        }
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
        for (const std::string& event : enrolment_.events) {
            tell(event);
        }
    }

    void play() {
        announce();
        ProgressDisplay display(is_interactive(Stream::error) && !config_.has_human(),
                                config_.rules.format);
        RepeatWatch repeats(display);
        std::vector<RunObserver*> observers{&display, &repeats};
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
        // A person who has left the keyboard is not to be asked again and again.
        const Patience patience = config_.has_human()
                                      ? Patience{config_.max_faults, 1, 1}
                                      : Patience{config_.max_faults, config_.max_attempts};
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
