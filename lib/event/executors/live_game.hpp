#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "lib/event/executors/executor.hpp"

namespace hexarena {

/// The game that one thread is playing, for another thread to look at, hold, correct or stop. The
/// playing thread only copies each move to memory, between the players' turns.
class LiveGame final : public GameWatcher {
public:
    /// What the players of this thread must wait with.
    const Cancellation& cancellation() const { return cancellation_; }

    // For the playing thread.

    void begin(const GameJob& job);
    /// For the rest of this game, a held game calls `pastime` while it waits, unless that is empty.
    void pass_time_with(std::function<void()> pastime) { pastime_ = std::move(pastime); }
    void before_turn() override;
    void on_clock_start(Seconds limit) override;
    std::vector<ClockCorrection> corrections() override;
    void on_move(Move move, Seconds spent, const std::optional<Evaluation>& evaluation) override;
    void add_to_transcript(std::string_view text);

    /// Stops the clock of a mover whose process has ended. Returns what stays spent on the move.
    Seconds on_disconnection(std::string cause);

    /// A steady time that stands still while the game is held.
    Seconds unheld_time();

    /// Adds to the outcome, if there is one, what `look` has not handed over.
    void end(std::optional<GameOutcome>& outcome);

    // For the other thread.

    /// Returns nothing unless a game has been going on for `least_age`.
    std::optional<RunningGame> look(Seconds least_age);

    /// While it is held, no time counts and no player is asked for a move.
    void hold(bool is_held);

    /// As `Executor::correct_clock`.
    bool correct_clock(GameId game, Seat seat, ClockOrder order);

    /// Makes the playing thread throw `Cancelled`, if its game is selected. Returns that game.
    std::optional<GameId> stop(const Executor::GameTest& selected);

private:
    using Moment = std::chrono::steady_clock::time_point;

    void count_thinking();
    void grant_corrected_time();

    Cancellation cancellation_;
    std::function<void()> pastime_;
    std::mutex mutex_;
    std::condition_variable released_;
    std::optional<RunningGame> game_;
    GameTerms terms_;
    Seconds thinking_before_turn_{};
    Seconds granted_{};   ///< The limit that the mover's deadline has, while the clock runs.
    Seconds time_held_{}; ///< In the holds that have ended.
    Moment held_since_;
    Moment began_;
    Moment counted_until_; ///< While the clock runs, the end of the thinking time counted so far.
    bool has_handed_over_transcript_ = false;
    bool is_stopped_ = false;
};

} // namespace hexarena
