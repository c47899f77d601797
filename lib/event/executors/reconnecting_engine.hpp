#pragma once

#include <functional>
#include <string>

#include "lib/event/executors/live_game.hpp"

namespace hexarena {

/// An engine that does not lose when its process ends in mid-game, or falls silent off the clock,
/// but is started again and asked for the same move. What it had thought stays charged, and
/// starting it is off the clock.
class ReconnectingEngine final : public Player {
public:
    /// Returns the engine, prepared; with `is_anew` it first ends what is left of it. Throws
    /// `PlayerFault`.
    using Start = std::function<Player&(bool is_anew)>;

    /// Before the game, and for each move, the engine may be away for `patience` in all, without
    /// the time in which `game` is held.
    ReconnectingEngine(Seat seat, Start start, Seconds patience, LiveGame& game)
        : seat_(seat), start_(std::move(start)), patience_(patience), game_(game) {}

    /// It is `start` that knows the terms. Throws `PlayerFault` if the engine stays away.
    void prepare(const Rules& rules, const TimeControl& control) override;
    /// Throws `MoveBegunAgain` whenever the engine has gone, and `PlayerFault` once it stays away.
    Choice choose(const Turn& turn) override;
    void see_end(const Game& game) override;

private:
    struct Absence {
        std::string cause; ///< Why it went, the last time.
        Seconds length{};
        Seconds delay{}; ///< Before the next try.
    };

    void reconnect();

    Player* engine_ = nullptr; ///< Null while it is away.
    Seat seat_;
    Start start_;
    Seconds patience_;
    LiveGame& game_;
    Absence absence_; ///< During the present move.
};

} // namespace hexarena
