// The part of `Run` that carries out the organiser's requests.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lib/base/os/host.hpp"
#include "lib/base/process/process.hpp"
#include "lib/event/run/run.hpp"

namespace hexarena {
namespace {

constexpr Seconds request_interval{0.05};

} // namespace

std::string Run::handle(const ChangesDatabase auto& request) {
    std::string events = carry_out(*database_, request);
    is_outdated_ = true;
    return observers_.warn(std::move(events));
}

std::string Run::handle(const ReplayRequest& request) {
    save_running_games(Seconds(0));
    std::string events = carry_out(*database_, request);
    recall(request.game);
    is_outdated_ = true;
    return observers_.warn(std::move(events));
}

std::string Run::handle(const ClockRequest& request) {
    save_running_games(Seconds(0));
    bool is_running = false;
    std::string event = carry_out(*database_, request, [&](Seat seat) {
        return is_running = executor_->correct_clock(request.game, seat, request.order);
    });
    if (is_running) {
        save_running_games(Seconds(0));
    } else {
        recall(request.game);
        is_outdated_ = true;
    }
    return observers_.warn(std::move(event));
}

std::string Run::handle(const PauseRequest& request) {
    if (is_winding_down_) {
        throw UsageError("the run is already stopping");
    }
    is_paused_ = true;
    are_games_held_ = !request.finishes_games && executor_->resumes_games();
    withdraw_unwanted();
    executor_->hold_games(are_games_held_);
    save_running_games(Seconds(0));
    publish_state();
    return observers_.warn(save_event(
        *database_, {EventKind::pause,
                     are_games_held_ ? "Paused: the clocks are stopped."
                                     : "Paused: running games finish, and no others start."}));
}

std::string Run::handle(const ResumeRequest& /*request*/) {
    if (!is_paused_) {
        throw UsageError("the run is not paused");
    }
    const std::string event = observers_.warn(
        save_event(*database_, {EventKind::continuation, "Went on after the pause."}));
    is_paused_ = are_games_held_ = false;
    executor_->hold_games(false);
    save_running_games(Seconds(0));
    step();
    publish_state();
    return event;
}

std::string Run::handle(const ReloadRequest& /*request*/) {
    if (!setup_.options.read_config) {
        throw UsageError("this run was not started from a tournament's file");
    }
    return begin_admission(std::nullopt);
}

std::string Run::handle(const ReinstateRequest& request) {
    return begin_admission(request);
}

void Run::answer_requests() {
    if (admission_ && admission_->is_ready()) {
        finish_admission();
    }
    if (!folder_ || steady_now() - last_look_for_requests_ < request_interval) {
        return;
    }
    last_look_for_requests_ = steady_now();
    while (const auto sent = folder_->take_request()) {
        // A request that fails is the sender's error, whereas a failure after it ends the run.
        const std::string text = reply_after([&] {
            return std::visit([this](const auto& request) { return handle(request); },
                              parse_request(sent->text));
        });
        if (std::exchange(is_outdated_, false)) {
            follow_database();
        }
        if (admission_ && !awaiting_admission_) {
            awaiting_admission_ = sent;
        } else {
            reply(*sent, text);
        }
    }
}

std::string Run::begin_admission(std::optional<ReinstateRequest> reinstated) {
    if (admission_) {
        throw UsageError(
            "the run is still building or trying engines; try again when that is done");
    }
    Admission::RunningField field{setup_, load_state(*database_)};
    for (const auto& [player, contestant] : contestants_) {
        if (!failures_.is_suspended(player)) {
            field.playing.insert(player);
        }
    }
    admission_.emplace(std::move(field), std::move(reinstated));
    return "";
}

void Run::finish_admission() {
    std::optional<Admission::Admitted> admitted;
    save_running_games(Seconds(0));
    const std::string text = reply_after([&] {
        admitted = admission_->store(*database_);
        observers_.warn(admitted->lines.back());
        return fmt::to_string(fmt::join(admitted->lines, "\n"));
    });
    admission_.reset();
    if (admitted) {
        auto& [config, state, enrolment, newcomers, lines] = *admitted;
        setup_.config.rules = config.rules;
        setup_.config.players = config.players;
        setup_.config.time = config.time;
        contestants_ = std::move(enrolment.contestants);
        allow_more_descriptors(newcomers.size() * setup_.config.concurrency * Process::descriptors);
        std::vector<PlayerId> failed;
        for (const PlayerId player : newcomers) {
            failures_.forgive(player);
            inputs_.forget(player);
            clear_suspensions(*database_, player);
            if (enrolment.failures.contains(player)) {
                failed.push_back(player);
            }
        }
        for (const GameId game : std::set(numbers_.out())) {
            const Match& match = match_of(*numbers_.fixture_of(game));
            if (enrolment.moved.contains(match.a) || enrolment.moved.contains(*match.b)) {
                recall(game);
            }
        }
        follow_database(failed);
    }
    reply(*std::exchange(awaiting_admission_, std::nullopt), text);
}

/// Takes a game from the executor, to be handed out again from what is stored of it.
void Run::recall(GameId game) {
    saved_games_.forget_attempts(game);
    if (!numbers_.out().contains(game) || !executor_->resumes_games()) {
        return;
    }
    const auto is_this = [game](GameId one) { return one == game; };
    executor_->withdraw(is_this);
    executor_->stop_games(is_this);
    ++recalls_[game];
    numbers_.retry(game);
    saved_games_.interrupt(game);
}

/// Goes on from what is now stored. Games that are no longer needed stop, and their moves stay
/// saved.
void Run::follow_database(const std::vector<PlayerId>& failed) {
    load_schedule();
    failures_.forget_attempts();
    saved_games_.reload();
    inputs_.add(contestants_);
    database_->transact([&](SQLite::Database&) {
        for (const PlayerId player : failed) {
            give_up_on(player, "could not be started");
        }
        replan();
    });
    stop_unwanted_games();
    step();
}

void Run::publish_state() const {
    if (folder_) {
        folder_->publish(
            RunState{.games_before = schedule_.games_played(), .is_paused = is_paused_});
    }
}

void Run::reply(const RunRequest& sent, const std::string& text) {
    try {
        folder_->reply(sent, text);
    } catch (const Error& error) {
        observers_.warn(std::string("Warning: a command got no answer: ") + error.what());
    }
}

} // namespace hexarena
