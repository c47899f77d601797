#include "lib/event/run/run.hpp"

#include <fmt/format.h>

#include "lib/base/messages/phrases.hpp"
#include "lib/engines/entrants/identity_files.hpp"
#include "lib/event/run/games_played_elsewhere.hpp"
#include "lib/event/run/rescue.hpp"
#include "lib/game/record/identity.hpp"
#include "lib/ratings/lists/game_trace.hpp"

namespace hexarena {
namespace {

/// How long finished games wait for others to share their write to disk.
constexpr Seconds group_commit_interval{0.05};

/// How often games in progress are saved. A shorter game is stored only when it has ended.
constexpr Seconds save_interval{0.35};

constexpr const char* cannot_start = "is suspended because it cannot be started";

} // namespace

Run::Run(RunSetup setup, RunObserver& display, StopRequest stop_request)
    : Run(setup, start_run(setup, std::bind_front(&RunObserver::on_notice, &display), stop_request),
          display, stop_request) {}

Run::Run(RunSetup& setup, RunStart start, RunObserver& display, StopRequest stop_request)
    : setup_(std::move(setup)), stop_request_(std::move(stop_request)),
      database_(std::move(start.database)), folder_(std::move(start.folder)),
      executor_(std::move(start.executor)), schedule_(std::move(*start.schedule)),
      players_(std::move(start.state.players)),
      contestants_(std::move(start.enrolment.contestants)), failures_(setup_.failure_limits()),
      saved_games_(*database_, setup_.config.on_interruption, executor_->resumes_games()),
      display_(display) {
    observers_.add(display);
    for (const auto& [player, failure] : start.enrolment.failures) {
        failures_.suspend(player);
    }
    note_external_players();
    std::vector<GameJob> unplayed;
    for (const auto& [game, fixture] : start.state.unplayed) {
        // An outcome that an earlier version of an engine has left must not count.
        const auto& changes = start.enrolment.changes;
        if (jobs().can_make(fixture) && !changes.contains(match_of(fixture).a) &&
            !changes.contains(*match_of(fixture).b)) {
            unplayed.push_back(jobs().make(game, fixture));
        }
    }
    executor_->begin(unplayed, std::bind_front(&RunObserver::on_warning, &display));
    numbers_.load(std::move(start.state.unplayed), start.state.last_game);
}

TournamentStatus Run::play() {
    std::optional<Rescue> rescue;
    RepeatWatch repeats(display_);
    StrayTextWatch stray_text(display_);
    std::optional<ProtocolLog> log;
    if (folder_) {
        observers_.add_in_front(rescue.emplace());
    }
    observers_.add(repeats);
    observers_.add(stray_text);
    try {
        database_->watch_file();
        display_.on_start();
        if (!setup_.config.log.empty()) {
            observers_.add(log.emplace(setup_.config.log, setup_.options.force));
        }
        play_games();
        admission_.reset();
        if (folder_) {
            folder_->publish(std::nullopt);
        }
        executor_.reset();
        if (schedule_.games_left() == 0) {
            remove_snapshots(database_->path(), {});
        }
        display_.on_end(*database_);
        return load_status(*database_, schedule_.ledger());
    } catch (const Error&) {
        if (database_->has_lost_file()) {
            throw Error(rescue.value().save(*database_, setup_.config.rules.rules));
        }
        throw;
    }
}

void Run::play_games() {
    publish_state();
    inputs_.add(contestants_);
    last_save_ = steady_now();
    step(executor_->collect(Seconds(0)));
    for (answer_requests(); has_work(); answer_requests()) {
        display_.on_wait(numbers_.out().size());
        std::vector<GameOutcome> outcomes = executor_->collect(group_commit_interval);
        const Interrupts::Request request = stop_request_();
        const bool begins_to_stop =
            request == Interrupts::Request::wind_down && !std::exchange(is_winding_down_, true);
        if (begins_to_stop) {
            withdraw_unwanted();
        }
        // Games that are held would never finish, and nothing of them is lost.
        if (request == Interrupts::Request::stop_now || (begins_to_stop && are_games_held_)) {
            wind_up(std::move(outcomes), /*is_abrupt=*/true);
            return;
        }
        if (begins_to_stop && !numbers_.out().empty()) {
            observers_.warn(
                "Interrupted: running games may finish. Press Ctrl-C again to stop at once.");
        }
        step(std::move(outcomes));
    }
    wind_up({}, /*is_abrupt=*/false);
}

bool Run::has_work() {
    if (std::ranges::any_of(numbers_.out(), std::bind_front(&Run::is_wanted, this))) {
        return true;
    }
    if (is_winding_down_) {
        return false;
    }
    if (admission_ || (is_paused_ && schedule_.games_left() > 0) || numbers_.is_holding_back()) {
        return true;
    }
    // Nothing else is left to play, so an engine that blocks a game that is needed is given up.
    const auto& blocked = failures_.blocked_games();
    const auto needed =
        std::ranges::find_if(blocked, [this](const auto& one) { return is_wanted(one.first); });
    if (needed == blocked.end()) {
        return false;
    }
    database_->transact([&](SQLite::Database&) {
        give_up_on(needed->second, cannot_start);
        replan();
    });
    step();
    return true;
}

void Run::wind_up(std::vector<GameOutcome> outcomes, bool is_abrupt) {
    is_winding_down_ = true;
    save_running_games(save_interval);
    heed_inputs(inputs_.look(true));
    executor_->cancel();
    heed_inputs(inputs_.look_after_quitting());
    std::ranges::move(executor_->collect(Seconds(0)), std::back_inserter(outcomes));
    // Whatever stopped the run, such as a shutdown, may have killed the engines too, so their
    // faults are not scored.
    std::erase_if(outcomes, [&](const GameOutcome& outcome) {
        return !outcome.played || (is_abrupt && outcome.culprit);
    });
    saved_games_.interrupt();
    step(std::move(outcomes));
}

void Run::step(std::vector<GameOutcome> outcomes) {
    heed_inputs(inputs_.look(false));
    GameNumbers::Handout handout;
    const auto hand_out = [&] {
        const std::size_t capacity = is_winding_down_ || is_paused_ ? 0 : executor_->capacity();
        handout = numbers_.hand_out(schedule_, failures_, capacity, steady_now());
        if (!handout.numbered.empty()) {
            save_fixtures(*database_, handout.numbered);
        }
    };
    if (outcomes.empty()) {
        hand_out();
    } else {
        database_->transact([&](SQLite::Database&) {
            for (GameOutcome& outcome : outcomes) {
                accept(std::move(outcome));
            }
            save_games(*database_, setup_.config.rules.rules, std::exchange(finished_, {}));
            replan();
            hand_out();
        });
        executor_->acknowledge();
    }

    std::vector<GameJob> new_jobs;
    for (const GameId game : handout.games) {
        GameJob& job = new_jobs.emplace_back(jobs().make(game, *numbers_.fixture_of(game)));
        job.recalls = recalls_.contains(game) ? recalls_[game] : 0;
        if (auto event = saved_games_.take_up(job)) {
            observers_.warn(std::move(*event));
        }
    }
    observers_.release(schedule_);
    if (!new_jobs.empty()) {
        executor_->submit(std::move(new_jobs));
    }
    if (steady_now() - last_save_ >= save_interval) {
        save_running_games(save_interval);
    }
    database_->tend_file();
}

void Run::accept(GameOutcome outcome) {
    const GameId game = outcome.game;
    if (recalls_.contains(game) && outcome.recalls != recalls_[game]) {
        return; // It ended just as the organiser took it back.
    }
    // It may be a duplicate, a late game of a player who has left, or one played with a changed
    // file.
    if (!can_make_job(game) || failures_.distrusts(match_of(*numbers_.fixture_of(game)))) {
        numbers_.retry(game);
        return;
    }
    const Fixture fixture = *numbers_.fixture_of(game);
    GameJob job = jobs().make(game, fixture);
    void_if_flawed(job, outcome);
    saved_games_.end_attempt(outcome);
    for (const Disconnection& drop : outcome.disconnections) {
        observers_.warn(saved_games_.record(job, drop));
    }

    const PerSeat<PlayerId> players = match_of(fixture).players_in(fixture.number);
    const auto culprit = outcome.culprit ? std::optional(players[*outcome.culprit]) : std::nullopt;
    if (culprit) {
        (outcome.played ? outcome.played->detail : outcome.void_cause) +=
            jobs().describe_values(fixture, *culprit);
    }
    if (culprit || !outcome.played) {
        save_incident(*database_, outcome, culprit);
    }
    if (const auto& played = outcome.played) {
        const Rules& rules = job.terms.rules;
        const std::vector<Move>& opening = job.terms.opening;
        numbers_.finish(game);
        has_new_facts_ = true;
        schedule_.record(fixture, winner_of(played->result),
                         trace_of(rules, to_string(opening),
                                  stored_moves_hash(played->moves, rules.size), played->result));
        finished_.push_back({game, players, *played, std::ssize(opening), outcome.host,
                             outcome.usage, outcome.kept_errors});
        std::ranges::for_each(players.values, std::bind_front(&InputWatch::note_game, &inputs_));
        // Which faults come in a row depends on the order of the games, and a mark must not.
        if (failures_.note_result(game, players, outcome.culprit,
                                  played->moves.size() >= opening.size() + 2) &&
            !job.entrants[*outcome.culprit].human &&
            !schedule_.format()->marks(schedule_.ledger(), *culprit)) {
            give_up_on(*culprit, "is suspended after " +
                                     counted(failures_.limits().faults_in_a_row, "fault") +
                                     " in a row");
        }
    } else if (outcome.could_not_resume) {
        numbers_.retry(game);
    } else if (numbers_.out().contains(game)) {
        heed_void(game, culprit);
    }
    observers_.note_outcome(std::move(job), std::move(outcome));
}

void Run::replan() {
    const auto has_extra_games = [](const Match& match) {
        return match.stage == Encounter::unscheduled && match.played() > 0;
    };
    if (schedule_.is_plan_due() && std::exchange(has_new_facts_, false) &&
        schedule_.format()->traits().moves_entered_games() &&
        std::ranges::any_of(schedule_.ledger().matches(), has_extra_games)) {
        for (std::string& event : settle_entered_games(*database_)) {
            observers_.warn(std::move(event));
        }
        load_schedule();
    }
    save_matches(*database_, schedule_.ledger(), schedule_.replan());
    withdraw_unwanted();
}

void Run::load_schedule() {
    TournamentState state = load_state(*database_);
    // A game that an engine finishes after it has left does not count.
    std::erase_if(contestants_,
                  [&](const auto& entry) { return !state.ledger.is_active(entry.first); });
    players_ = std::move(state.players);
    schedule_ = setup_.schedule(std::move(state.ledger));
    numbers_.load(std::move(state.unplayed), state.last_game);
    note_external_players();
}

void Run::note_external_players() {
    std::set<PlayerId> external;
    for (const auto& [player, contestant] : contestants_) {
        if (contestant.entrant.external) {
            external.insert(player);
        }
    }
    failures_.set_external(std::move(external));
}

void Run::save_running_games(Seconds least_age) {
    last_save_ = steady_now();
    std::vector<std::tuple<GameJob, RunningGame, bool>> games;
    for (RunningGame& running : executor_->running_games(least_age)) {
        if (can_make_job(running.game)) {
            games.emplace_back(jobs().make(running.game, *numbers_.fixture_of(running.game)),
                               std::move(running), false);
        }
    }
    if (!games.empty()) {
        database_->transact([&](SQLite::Database&) {
            for (auto& [job, running, has_moved] : games) {
                has_moved = saved_games_.save(job, running);
                for (const Disconnection& drop : running.new_disconnections) {
                    observers_.warn(saved_games_.record(job, drop));
                }
            }
        });
    }
    for (const auto& [job, running, has_moved] : games) {
        observers_.tell_of(job, running, has_moved);
    }
}

void Run::heed_void(GameId game, std::optional<PlayerId> unstarted) {
    const auto [abandons_game, stops_run, rest, gives_up] =
        failures_.note_void(game, unstarted, steady_now());
    if (abandons_game) {
        numbers_.abandon(game);
        schedule_.abandon(*numbers_.fixture_of(game));
        save_abandoned(*database_, game);
        observers_.warn(fmt::format("Game {} is left unplayed after {}.", game,
                                    counted(failures_.limits().attempts, "void attempt")));
    } else {
        numbers_.retry(game);
    }
    if (stops_run) {
        is_winding_down_ = true;
        observers_.warn("Games cannot be played at present, so the run stops.");
    } else if (gives_up) {
        give_up_on(*unstarted, cannot_start);
    } else if (rest) {
        observers_.warn(fmt::format("{} could not be started, and gets no games for {:g} s.",
                                    in_quotes(players_[*unstarted].name), rest->count()));
    }
}

/// A changed engine is only suspended, whatever `on_failure` says, since the fault is not its own.
void Run::heed_inputs(const std::vector<InputWatch::Finding>& findings) {
    for (const InputWatch::Finding& finding : findings) {
        if (!contestants_.contains(finding.player)) {
            continue;
        }
        observers_.warn(finding.describe(players_[finding.player].name));
        if (!finding.is_own) {
            failures_.distrust(finding.player);
            save_suspension(*database_, finding.player,
                            "is suspended because one of its files has changed");
            withdraw_unwanted();
            stop_unwanted_games();
        }
    }
}

/// A reference's games wait for it whatever `on_failure` says, or marks would lose their meaning.
void Run::give_up_on(PlayerId player, const std::string& cause) {
    if (failures_.suspend(player)) {
        if (const auto terms = withdrawal_terms(setup_.config.failure_policy());
            terms && !players_[player].course.reference) {
            schedule_.withdraw({player}, *terms);
            has_new_facts_ = true;
        }
        observers_.warn(
            save_failure(*database_, schedule_.ledger(), player, players_[player].name, cause));
    }
}

void Run::withdraw_unwanted() {
    const auto is_unwanted = [this](GameId game) {
        return is_winding_down_ || is_paused_ || !is_wanted(game);
    };
    const auto must_wait = [this](GameId game) {
        const auto fixture = numbers_.fixture_of(game);
        return fixture && failures_.has_resting_player(match_of(*fixture), steady_now());
    };
    const auto take_back = std::bind_front(&GameNumbers::retry, &numbers_);
    std::ranges::for_each(executor_->withdraw(is_unwanted), take_back);
    if (failures_.has_rests()) {
        std::ranges::for_each(executor_->withdraw_waiting(must_wait), take_back);
    }
}

void Run::stop_unwanted_games() {
    for (const GameId game :
         executor_->stop_games([this](GameId one) { return !is_wanted(one); })) {
        numbers_.retry(game);
        saved_games_.interrupt(game);
    }
}

bool Run::can_make_job(GameId game) const {
    const auto fixture = numbers_.fixture_of(game);
    return fixture && jobs().can_make(*fixture);
}

bool Run::is_wanted(GameId game) const {
    const auto fixture = numbers_.fixture_of(game);
    return fixture && schedule_.wants(*fixture) && !failures_.bars(match_of(*fixture));
}

} // namespace hexarena
