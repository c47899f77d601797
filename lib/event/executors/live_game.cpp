#include "lib/event/executors/live_game.hpp"

#include "formats/text/unicode.hpp"

namespace hexarena {

void LiveGame::begin(const GameJob& job) {
    const std::scoped_lock lock(mutex_);
    game_ = {job.game, job.saved ? *job.saved : PlayedGame::at_start_of(job.terms)};
    began_ = std::chrono::steady_clock::now();
    has_handed_over_transcript_ = false;
    pastime_ = nullptr;
    if (std::exchange(is_stopped_, false)) {
        cancellation_.reset();
    }
}

void LiveGame::before_turn() {
    std::unique_lock lock(mutex_);
    while (is_held_ && !is_stopped_) {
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
}

void LiveGame::on_clock_start() {
    const std::scoped_lock lock(mutex_);
    game_->is_clock_running = true;
    counted_until_ = std::chrono::steady_clock::now();
}

void LiveGame::on_move(Move move, Seconds spent, const std::optional<Evaluation>& evaluation) {
    const std::scoped_lock lock(mutex_);
    game_->is_clock_running = false;
    game_->progress.add(move, spent, evaluation);
}

void LiveGame::add_to_transcript(std::string_view text) {
    const std::scoped_lock lock(mutex_);
    game_->new_transcript += to_valid_utf8(text);
}

std::optional<std::string> LiveGame::end() {
    const std::scoped_lock lock(mutex_);
    std::string rest = std::move(game_->new_transcript);
    game_.reset();
    return has_handed_over_transcript_ ? std::optional(std::move(rest)) : std::nullopt;
}

std::optional<RunningGame> LiveGame::look(Seconds least_age) {
    const std::scoped_lock lock(mutex_);
    const Moment now = std::chrono::steady_clock::now();
    if (!game_ || is_stopped_ || now - began_ < least_age) {
        return std::nullopt;
    }
    if (game_->is_clock_running) {
        // A longer gap means that this process was suspended, which no clock is charged for.
        constexpr Seconds longest_gap{2};
        game_->progress.thinking +=
            std::min<Seconds>(now - std::exchange(counted_until_, now), longest_gap);
    }
    has_handed_over_transcript_ |= !game_->new_transcript.empty();
    return RunningGame{game_->game, game_->progress, game_->is_clock_running,
                       std::exchange(game_->new_transcript, {})};
}

void LiveGame::hold(bool is_held) {
    const std::scoped_lock lock(mutex_);
    is_held_ = is_held;
    released_.notify_one();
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

} // namespace hexarena
