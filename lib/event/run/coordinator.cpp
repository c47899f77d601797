#include "lib/event/run/coordinator.hpp"

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

#include "lib/base/core/error.hpp"
#include "lib/event/run/failed_engines.hpp"
#include "lib/event/terms/game_job.hpp"
#include "lib/event/terms/game_trace.hpp"
#include "lib/game/record/identity.hpp"

namespace hexarena {
namespace {

/// How long finished games wait for others to share their write to disk.
constexpr Seconds group_commit_interval{0.05};

/// How often games in progress are saved. A shorter game is stored only when it has ended.
constexpr Seconds save_interval{0.35};

} // namespace

Coordinator::Coordinator(Database& database, Schedule& schedule, Dispatcher& dispatcher,
                         const JobMaker& jobs, Executor& executor,
                         std::vector<RunObserver*> observers, FailureLimits limits)
    : database_(database), schedule_(schedule), dispatcher_(dispatcher), jobs_(jobs),
      executor_(executor), observers_(std::move(observers)), limits_(std::move(limits)),
      saved_games_(database, limits_.on_interruption, executor.resumes_games()) {}

void Coordinator::run(const StopRequest& stop_request) {
    run(stop_request, [] { return false; });
}

void Coordinator::run(const StopRequest& stop_request, const std::function<bool()>& between_steps) {
    const auto is_wanted = [this](GameId game) { return dispatcher_.is_wanted(game); };
    inputs_.add(jobs_.contestants());
    step(executor_.collect(Seconds(0)));
    std::vector<GameOutcome> outcomes;
    bool stop_now = false;
    const auto has_work = [&] {
        const bool is_awaited = between_steps();
        return std::ranges::any_of(dispatcher_.out(), is_wanted) ||
               (!winding_down_ && (is_awaited || (is_paused_ && schedule_.games_left() > 0) ||
                                   dispatcher_.is_holding_back() || give_up_on_blocking_engine()));
    };
    while (!stop_now && has_work()) {
        outcomes = executor_.collect(group_commit_interval);
        const Interrupts::Request request = stop_request();
        stop_now = request == Interrupts::Request::stop_now;
        if (request == Interrupts::Request::wind_down && !std::exchange(winding_down_, true)) {
            withdraw_unwanted();
            // Games that are held would never finish, and nothing of them is lost.
            stop_now = are_games_held_;
            if (!dispatcher_.out().empty() && !stop_now) {
                warnings_.emplace_back(
                    "Interrupted: running games may finish. Press Ctrl-C again to stop at once.");
            }
        }
        if (!stop_now) {
            step(std::exchange(outcomes, {}));
        }
    }
    winding_down_ = true;
    save_running_games();
    heed_inputs(inputs_.look(true));
    executor_.cancel();
    heed_inputs(inputs_.look_after_quitting());
    std::ranges::move(executor_.collect(Seconds(0)), std::back_inserter(outcomes));
    // Whatever stopped the run, such as a shutdown, may have killed the engines too, so their
    // faults are not scored.
    std::erase_if(outcomes, [&](const GameOutcome& outcome) {
        return !outcome.played || (stop_now && outcome.culprit);
    });
    saved_games_.interrupt();
    step(std::move(outcomes));
}

bool Coordinator::pause(bool finish_games) {
    if (winding_down_) {
        throw UsageError("the run is already stopping");
    }
    is_paused_ = true;
    are_games_held_ = !finish_games && executor_.resumes_games();
    withdraw_unwanted();
    executor_.hold_games(are_games_held_);
    return are_games_held_;
}

void Coordinator::go_on() {
    is_paused_ = are_games_held_ = false;
    executor_.hold_games(false);
    step({});
}

void Coordinator::reload(TournamentState state, const std::vector<FailedEngine>& failed) {
    // The new schedule offers abandoned games again.
    void_attempts_.clear();
    unstarted_.clear();
    schedule_ = Schedule(std::move(state.ledger), jobs_.rules().format);
    dispatcher_.reload(std::move(state.unplayed), state.last_game);
    saved_games_.reload();
    inputs_.add(jobs_.contestants());
    database_.transact([&](SQLite::Database&) {
        for (const auto& [player, name, cause] : failed) {
            give_up_on(player, name, cause);
        }
        replan();
    });
    stop_unwanted_games();
    step({});
}

void Coordinator::stop_unwanted_games() {
    const auto is_unwanted = [this](GameId game) { return !dispatcher_.is_wanted(game); };
    for (const GameId game : executor_.stop_games(is_unwanted)) {
        dispatcher_.retry(game);
        saved_games_.interrupt(game);
    }
}

void Coordinator::save_running_games() {
    last_save_ = std::chrono::steady_clock::now();
    std::vector<std::pair<GameJob, RunningGame>> games;
    for (RunningGame& running : executor_.running_games(save_interval)) {
        if (can_make_job(running.game)) {
            games.emplace_back(job_for(running.game), std::move(running));
        }
    }
    if (games.empty()) {
        return;
    }
    std::set<GameId> moved;
    database_.transact([&](SQLite::Database&) {
        for (const auto& [job, running] : games) {
            if (saved_games_.save(job, running)) {
                moved.insert(job.game);
            }
        }
    });
    for (RunObserver* observer : observers_) {
        for (const auto& [job, running] : games) {
            if (moved.contains(job.game)) {
                observer->on_moves(job, running.progress);
            }
            if (!running.new_transcript.empty()) {
                observer->on_transcript(job, running.new_transcript);
            }
        }
    }
}

void Coordinator::step(std::vector<GameOutcome> outcomes) {
    heed_inputs(inputs_.look(false));
    const auto hand_out = [this] {
        return dispatcher_.hand_out(winding_down_ || is_paused_ ? 0 : executor_.capacity());
    };
    Dispatcher::Handout handout = outcomes.empty() ? hand_out() : Dispatcher::Handout();
    if (!outcomes.empty()) {
        database_.transact([&](SQLite::Database&) {
            for (GameOutcome& outcome : outcomes) {
                accept(std::move(outcome));
            }
            save_games(database_, jobs_.rules().rules, std::exchange(finished_, {}));
            replan();
            handout = hand_out();
            save_fixtures(database_, handout.numbered);
        });
        executor_.acknowledge();
    } else if (!handout.numbered.empty()) {
        save_fixtures(database_, handout.numbered);
    }

    std::vector<GameJob> jobs;
    for (const GameId game : handout.games) {
        if (auto event = saved_games_.take_up(jobs.emplace_back(job_for(game)))) {
            warnings_.push_back(std::move(*event));
        }
    }
    notify_observers();
    if (!jobs.empty()) {
        executor_.submit(std::move(jobs));
    }
    if (std::chrono::steady_clock::now() - last_save_ >= save_interval) {
        save_running_games();
    }
    database_.tend_file();
}

void Coordinator::replan() {
    save_matches(database_, schedule_.ledger(), schedule_.replan());
    withdraw_unwanted();
}

void Coordinator::accept(GameOutcome outcome) {
    if (!can_make_job(outcome.game)) {
        // The outcome is a duplicate, or a late game of a player who has left.
        dispatcher_.retry(outcome.game);
        return;
    }
    const auto fixture = dispatcher_.fixture_of(outcome.game);
    const Match& match = schedule_.ledger().matches()[fixture->match];
    if (changed_.contains(match.a) || changed_.contains(*match.b)) {
        dispatcher_.retry(outcome.game); // It may have been played with the changed file.
        return;
    }
    GameJob job = job_for(outcome.game);
    void_if_flawed(job, outcome);
    saved_games_.end_attempt(outcome);
    const PerSeat<PlayerId> players{{match.player_in(Seat::first, fixture->number),
                                     match.player_in(Seat::second, fixture->number)}};
    const auto culprit = outcome.culprit ? std::optional(players[*outcome.culprit]) : std::nullopt;
    if (culprit) {
        (outcome.played ? outcome.played->detail : outcome.void_cause) +=
            jobs_.describe_values(schedule_.ledger(), *fixture, *culprit);
    }
    if (culprit || !outcome.played) {
        save_incident(database_, outcome, culprit);
    }
    if (const auto& played = outcome.played) {
        const Rules& rules = job.terms.rules;
        dispatcher_.finish(job.game, winner_of(played->result),
                           trace_of(rules, to_string(job.terms.opening),
                                    stored_moves_hash(played->moves, rules.size), played->result));
        count_fault(job, outcome, players);
        inputs_.note_game(match.a);
        inputs_.note_game(*match.b);
        finished_.push_back({job.game, players, *played, std::ssize(job.terms.opening),
                             outcome.host, outcome.usage, outcome.kept_errors});
        void_attempts_.erase(job.game);
        abandoned_in_a_row_ = 0;
    } else if (outcome.could_not_resume) {
        dispatcher_.retry(job.game);
    } else if (dispatcher_.out().contains(job.game)) {
        count_void(job, outcome.culprit);
        if (culprit) {
            count_failed_start(*culprit, job.entrants[*outcome.culprit].engine.name);
        }
    }
    accepted_.emplace_back(std::move(job), std::move(outcome));
}

void Coordinator::withdraw_unwanted() {
    const auto is_unwanted = [this](GameId game) {
        return winding_down_ || is_paused_ || !dispatcher_.is_wanted(game);
    };
    for (const GameId game : executor_.withdraw(is_unwanted)) {
        dispatcher_.retry(game);
    }
    const auto must_wait = [this](GameId game) { return dispatcher_.has_resting_player(game); };
    for (const GameId game : failed_starts_in_a_row_.empty()
                                 ? std::vector<GameId>()
                                 : executor_.withdraw_waiting(must_wait)) {
        dispatcher_.retry(game);
    }
}

void Coordinator::notify_observers() {
    for (RunObserver* observer : observers_) {
        for (const auto& [job, outcome] : accepted_) {
            observer->on_outcome(job, outcome);
        }
        for (const std::string& warning : warnings_) {
            observer->on_warning(warning);
        }
        observer->on_progress(schedule_);
    }
    accepted_.clear();
    warnings_.clear();
}

bool Coordinator::can_make_job(GameId game) const {
    const auto fixture = dispatcher_.fixture_of(game);
    return fixture && jobs_.can_make(schedule_.ledger(), *fixture);
}

GameJob Coordinator::job_for(GameId game) const {
    return jobs_.make(game, schedule_.ledger(), *dispatcher_.fixture_of(game));
}

} // namespace hexarena
