#pragma once

#include <functional>
#include <optional>
#include <string>

#include "lib/event/executors/live_game.hpp"

namespace hexarena {

/// An engine that does not lose when its process ends in mid-game, but is started again and asked
/// for the same move. What it had thought stays charged, and starting it is off the clock.
class ReconnectingEngine final : public Player {
public:
    /// Ends what is left of the engine, and returns it started anew and prepared. Throws
    /// `PlayerFault`.
    using Restart = std::function<Player&()>;

    /// `engine` is prepared. For each move it may be away for `patience` in all, without the time
    /// in which `game` is held.
    ReconnectingEngine(Player& engine, Restart restart, Seconds patience, LiveGame& game)
        : engine_(&engine), restart_(std::move(restart)), patience_(patience), game_(game) {}

    void prepare(const Rules& rules, const TimeControl& control) override {
        engine_->prepare(rules, control);
    }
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

    Player* engine_; ///< Null while it is away.
    Restart restart_;
    Seconds patience_;
    LiveGame& game_;
    Absence absence_; ///< During the present move.
};

} // namespace hexarena
