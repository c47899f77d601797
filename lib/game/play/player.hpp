#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "lib/base/core/error.hpp"
#include "lib/game/play/clock.hpp"
#include "lib/game/record/game_record.hpp"
#include "lib/game/rules/game.hpp"

namespace hexarena {

/// All that a player is given to choose a move.
struct Turn {
    const Game& game;
    const Clock& clock;
    Seconds limit; ///< A move that takes longer than this loses the game.
    bool wants_evaluation = false;
    std::function<void()> on_clock_start;

    /// A player calls this as its time begins to count, after any preparation that is off the
    /// clock. Without the call, spectators see no running clock, and the thinking time of a move
    /// that is interrupted is not charged.
    void start_clock() const {
        if (on_clock_start) {
            on_clock_start();
        }
    }
};

/// A player's answer to a `Turn`.
struct Choice {
    std::optional<Move> move;             ///< Empty for a resignation. The move need not be legal.
    Seconds spent{};                      ///< The time from the request to the answer.
    std::optional<Evaluation> evaluation; ///< Only if the turn wants one.
};

/// The faults that are told apart more finely than by their `Reason`, since each has its own
/// remedy.
enum class FaultKind : std::uint8_t {
    other,
    no_greeting,   ///< A GTP engine did not answer its first command.
    unusual_board, ///< An agent plays on its protocol's usual board, but not on this one.
    forbidden_pass,
};

/// A failure that is the player's own, and loses the game. The message is worded to follow the
/// player's name.
class PlayerFault : public Error {
public:
    PlayerFault(Reason reason, const std::string& message, FaultKind kind = FaultKind::other)
        : Error(message), reason_(reason), kind_(kind) {}

    Reason reason() const { return reason_; }
    FaultKind kind() const { return kind_; }

private:
    Reason reason_;
    FaultKind kind_;
};

/// Tells a player which game it is about to play.
struct GameHeading {
    std::int64_t number = 0;
    PerSeat<std::string> names;
    std::size_t moves = 0; ///< How many are on the board already.
};

/// The fault of a move that came too late.
PlayerFault late_move(Seconds spent, Seconds limit);

/// A participant in a game, such as an engine or a person. `prepare` and `choose` throw
/// `PlayerFault` for the player's own failures. Any other exception means a failure of Hexarena or
/// of the machine.
class Player {
public:
    virtual ~Player() = default;

    /// Prepares for a new game. This does not count against the player's clock.
    virtual void prepare(const Rules& rules, const TimeControl& control) = 0;

    /// In a tournament, a person gets this once both players are prepared, and may take any time.
    virtual void introduce(const GameHeading& /*heading*/) {}

    /// Chooses a move. Until the next `prepare`, each turn's game continues that of the turn
    /// before.
    virtual Choice choose(const Turn& turn) = 0;

    /// Tells the player the final position, however the game ended.
    virtual void see_end(const Game& /*game*/) {}
};

} // namespace hexarena
