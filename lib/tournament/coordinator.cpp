#include "lib/tournament/coordinator.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "formats/text/phrases.hpp"
#include "lib/job/verify.hpp"

namespace hexarena {
namespace {

/// How long finished games wait for others to share their write to disk.
constexpr Seconds group_commit_interval{0.05};

} // namespace

Coordinator::Coordinator(Database& database, Schedule& schedule, Dispatcher& dispatcher,
                         const JobMaker& jobs, Executor& executor,
                         std::vector<RunObserver*> observers, Patience patience)
    : database_(database), schedule_(schedule), dispatcher_(dispatcher), jobs_(jobs),
      executor_(executor), observers_(std::move(observers)), patience_(patience) {}

void Coordinator::run(const StopRequest& stop_request) {
    const auto is_wanted = [this](GameId game) { return dispatcher_.is_wanted(game); };
    step(executor_.collect(Seconds(0)));
    std::vector<GameOutcome> outcomes;
    bool stop_now = false;
    while (!stop_now && std::ranges::any_of(dispatcher_.out(), is_wanted)) {
        outcomes = executor_.collect(group_commit_interval);
        const Interrupts::Request request = stop_request();
        stop_now = request == Interrupts::Request::stop_now;
        if (request == Interrupts::Request::wind_down && !std::exchange(winding_down_, true)) {
            withdraw_unwanted();
            if (!dispatcher_.out().empty()) {
                warnings_.emplace_back(
                    "Interrupted: running games may finish. Press Ctrl-C again to stop at once.");
            }
        }
        if (!stop_now) {
            step(std::exchange(outcomes, {}));
        }
    }
    winding_down_ = true;
    executor_.cancel();
    std::ranges::move(executor_.collect(Seconds(0)), std::back_inserter(outcomes));
    // Whatever told us to stop, a shutdown say, may have struck the engines too.
    std::erase_if(outcomes, [&](const GameOutcome& outcome) {
        return !outcome.played || (stop_now && outcome.culprit);
    });
    step(std::move(outcomes));
}

void Coordinator::step(std::vector<GameOutcome> outcomes) {
    const auto hand_out = [this] {
        return dispatcher_.hand_out(winding_down_ ? 0 : executor_.capacity());
    };
    Dispatcher::Handout handout = outcomes.empty() ? hand_out() : Dispatcher::Handout();
    if (!outcomes.empty()) {
        database_.transact([&](SQLite::Database&) {
            for (GameOutcome& outcome : outcomes) {
                accept(std::move(outcome));
            }
            save_games(database_, jobs_.rules().rules, std::exchange(finished_, {}));
            for (const int match : schedule_.replan()) {
                save_match(database_, match, schedule_.ledger().matches()[match]);
            }
            withdraw_unwanted();
            handout = hand_out();
            save_fixtures(database_, handout.numbered);
        });
        executor_.acknowledge();
    } else if (!handout.numbered.empty()) {
        save_fixtures(database_, handout.numbered);
    }
    tell_observers();

    std::vector<GameJob> jobs;
    std::ranges::transform(handout.games, std::back_inserter(jobs),
                           [this](GameId game) { return job_for(game); });
    if (!jobs.empty()) {
        executor_.submit(std::move(jobs));
    }
}

void Coordinator::accept(GameOutcome outcome) {
    const auto fixture = dispatcher_.fixture_of(outcome.game);
    if (!fixture || !jobs_.can_make(schedule_.ledger().matches()[fixture->match])) {
        return; // A repeat, or a late game of a player who has left.
    }
    GameJob job = job_for(outcome.game);
    if (const auto flaw = outcome.played ? find_flaw(job, *outcome.played) : std::nullopt) {
        outcome.played.reset();
        outcome.culprit.reset();
        outcome.void_cause = "the game that came back was rejected: " + *flaw;
    }
    const Match& match = schedule_.ledger().matches()[fixture->match];
    const PerSeat<PlayerId> players{{match.player_in(Seat::first, fixture->number),
                                     match.player_in(Seat::second, fixture->number)}};
    if (outcome.culprit || !outcome.played) {
        save_incident(database_, outcome,
                      outcome.culprit ? std::optional(players[*outcome.culprit]) : std::nullopt);
    }
    count_fault(job, outcome, players);
    if (const auto& played = outcome.played) {
        dispatcher_.finish(job.game,
                           played->result ? std::optional(played->result->winner) : std::nullopt);
        finished_.push_back(
            {job.game, players, *played, std::ssize(job.terms.opening), outcome.host});
        void_attempts_.erase(job.game);
        abandoned_in_a_row_ = 0;
    } else if (dispatcher_.out().contains(job.game)) {
        count_void(job);
    }
    accepted_.emplace_back(std::move(job), std::move(outcome));
}

void Coordinator::count_void(const GameJob& job) {
    if (++void_attempts_[job.game] < patience_.attempts) {
        dispatcher_.retry(job.game);
        return;
    }
    dispatcher_.abandon(job.game);
    warnings_.push_back(fmt::format("Game {} is left unplayed after {}.", job.game,
                                    counted(patience_.attempts, "void attempt")));
    if (++abandoned_in_a_row_ == patience_.abandoned_games) {
        winding_down_ = true;
        warnings_.emplace_back("Games cannot be played at present, so the run stops.");
    }
}

void Coordinator::count_fault(const GameJob& job, const GameOutcome& outcome,
                              PerSeat<PlayerId> players) {
    // A game that its opponent spoilt at once says nothing for an engine.
    const auto& played = outcome.played;
    const bool both_moved = played && played->moves.size() >= job.terms.opening.size() + 2;
    for (const Seat seat : both_seats) {
        if (played && outcome.culprit != seat && (both_moved || !outcome.culprit)) {
            faults_in_a_row_.erase(players[seat]);
        }
    }
    if (!outcome.culprit) {
        return;
    }
    const Entrant& entrant = job.entrants[*outcome.culprit];
    const PlayerId player = players[*outcome.culprit];
    if (!entrant.human && ++faults_in_a_row_[player] == patience_.faults_in_a_row) {
        dispatcher_.suspend(player);
        warnings_.push_back(fmt::format(
            "{} is suspended after {} in a row, and gets no more games in this run. See "
            "hex-tourney faults; then run again, or use hex-tourney withdraw.",
            in_quotes(entrant.engine.name), counted(patience_.faults_in_a_row, "fault")));
    }
}

void Coordinator::withdraw_unwanted() {
    const auto is_unwanted = [this](GameId game) {
        return winding_down_ || !dispatcher_.is_wanted(game);
    };
    for (const GameId game : executor_.withdraw(is_unwanted)) {
        dispatcher_.retry(game);
    }
}

void Coordinator::tell_observers() {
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

GameJob Coordinator::job_for(GameId game) const {
    const Fixture fixture = *dispatcher_.fixture_of(game);
    return jobs_.make(game, schedule_.ledger().matches()[fixture.match], fixture.number);
}

} // namespace hexarena
