#include "lib/event/executors/live_game.hpp"

#include "formats/text/unicode.hpp"

namespace hexarena {

void LiveGame::begin(const GameJob& job) {
    const std::scoped_lock lock(mutex_);
    game_ = {job.game, job.saved ? *job.saved : PlayedGame::at_start_of(job.terms)};
    terms_ = job.terms;
    began_ = std::chrono::steady_clock::now();
    has_handed_over_transcript_ = false;
    pastime_ = nullptr;
    if (std::exchange(is_stopped_, false)) {
        cancellation_.reset();
    }
}

void LiveGame::before_turn() {
    std::unique_lock lock(mutex_);
    while (cancellation_.is_held() && !is_stopped_) {
        if (pastime_) {
            lock.unlock();
            pastime_();
            lock.lock();
        } else {
            released_.wait(lock);
        }
    }
    if (is_stopped_) {
        throw Cancelled();
    }
    thinking_before_turn_ = game_->progress.thinking;
}

void LiveGame::on_clock_start(Seconds limit) {
    const std::scoped_lock lock(mutex_);
    game_->is_clock_running = true;
    counted_until_ = std::chrono::steady_clock::now();
    granted_ = limit;
    cancellation_.take_extension();
    if (!game_->progress.corrections.empty()) {
        grant_corrected_time();
    }
}

std::vector<ClockCorrection> LiveGame::corrections() {
    const std::scoped_lock lock(mutex_);
    return game_->progress.corrections;
}

void LiveGame::on_move(Move move, Seconds spent, const std::optional<Evaluation>& evaluation) {
    const std::scoped_lock lock(mutex_);
    game_->is_clock_running = false;
    cancellation_.take_extension();
    game_->progress.add(move, spent, evaluation);
}

Seconds LiveGame::on_disconnection(std::string cause) {
    const std::scoped_lock lock(mutex_);
    count_thinking();
    game_->is_clock_running = false;
    cancellation_.take_extension();
    PlayedGame& progress = game_->progress;
    progress.restart_move(terms_);
    game_->new_disconnections.push_back({chooser_of(terms_.rules, progress.moves.size()),
                                         static_cast<int>(progress.moves.size()),
                                         to_valid_utf8(std::move(cause))});
    return progress.thinking;
}

Seconds LiveGame::unheld_time() {
    const std::scoped_lock lock(mutex_);
    const Moment now = cancellation_.is_held() ? held_since_ : std::chrono::steady_clock::now();
    return now.time_since_epoch() - time_held_;
}

void LiveGame::add_to_transcript(std::string_view text) {
    const std::scoped_lock lock(mutex_);
    game_->new_transcript += to_valid_utf8(text);
}

void LiveGame::end(std::optional<GameOutcome>& outcome) {
    const std::scoped_lock lock(mutex_);
    if (outcome) {
        if (has_handed_over_transcript_) {
            outcome->rest_of_transcript = std::move(game_->new_transcript);
        }
        outcome->disconnections = std::move(game_->new_disconnections);
    }
    cancellation_.take_extension();
    game_.reset();
}

std::optional<RunningGame> LiveGame::look(Seconds least_age) {
    const std::scoped_lock lock(mutex_);
    if (!game_ || is_stopped_ || std::chrono::steady_clock::now() - began_ < least_age) {
        return std::nullopt;
    }
    count_thinking();
    has_handed_over_transcript_ |= !game_->new_transcript.empty();
    return RunningGame{
        game_->game, game_->progress, game_->is_clock_running && !cancellation_.is_held(),
        std::exchange(game_->new_transcript, {}), std::exchange(game_->new_disconnections, {})};
}

void LiveGame::hold(bool is_held) {
    const std::scoped_lock lock(mutex_);
    if (is_held == cancellation_.is_held()) {
        return;
    }
    count_thinking();
    const Moment now = std::chrono::steady_clock::now();
    time_held_ += is_held ? Seconds(0) : now - held_since_;
    held_since_ = now;
    cancellation_.hold(is_held);
    released_.notify_one();
}

bool LiveGame::correct_clock(GameId game, Seat seat, ClockOrder order) {
    const std::scoped_lock lock(mutex_);
    if (!game_ || is_stopped_ || game_->game != game) {
        return false;
    }
    count_thinking();
    game_->progress.correct_clock(terms_, seat, order);
    if (game_->is_clock_running) {
        grant_corrected_time();
    }
    return true;
}

std::optional<GameId> LiveGame::stop(const Executor::GameTest& selected) {
    const std::scoped_lock lock(mutex_);
    if (!game_ || is_stopped_ || !selected(game_->game)) {
        return std::nullopt;
    }
    is_stopped_ = true;
    cancellation_.trigger();
    released_.notify_one();
    return game_->game;
}

void LiveGame::count_thinking() {
    if (!game_ || !game_->is_clock_running) {
        return;
    }
    // A longer gap means that this process was suspended, which no clock is charged for.
    constexpr Seconds longest_gap{2};
    const Moment now = std::chrono::steady_clock::now();
    const Seconds gap = now - std::exchange(counted_until_, now);
    game_->progress.thinking += cancellation_.is_held() ? Seconds(0) : std::min(gap, longest_gap);
}

/// Moves the mover's deadline to where it would be had the corrections been made before the turn.
void LiveGame::grant_corrected_time() {
    PlayedGame before_turn = game_->progress;
    before_turn.thinking = thinking_before_turn_;
    const Seconds limit = before_turn.time_for_move(terms_);
    cancellation_.extend(limit - std::exchange(granted_, limit));
}

} // namespace hexarena
