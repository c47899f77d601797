#pragma once

#include <optional>
#include <string>

#include "lib/core/error.hpp"
#include "lib/hex/game.hpp"
#include "lib/play/clock.hpp"
#include "lib/record/result.hpp"

namespace hexarena {

/// All that a player is given to choose a move.
struct Turn {
    const Game& game;
    const Clock& clock;
    Seconds limit; ///< Waiting longer than this is pointless: the game is lost by then.
};

struct Choice {
    std::optional<Move> move; ///< Nothing to resign. It need not be legal.
    Seconds spent{};          ///< From the question to the answer.
};

/// A failure that is the player's own, and loses the game. The message follows the player's name.
class PlayerFault : public Error {
public:
    PlayerFault(Reason reason, const std::string& message) : Error(message), reason_(reason) {}

    Reason reason() const { return reason_; }

private:
    Reason reason_;
};

/// Whoever sits in a seat. The first two functions throw `PlayerFault` for the player's own
/// failures; any other exception is ours or the machine's.
class Player {
public:
    virtual ~Player() = default;

    /// Gets ready for a new game, off the clock.
    virtual void prepare(const Rules& rules, const TimeControl& control) = 0;

    /// Each turn's game continues that of the turn before, since `prepare`.
    virtual Choice choose(const Turn& turn) = 0;

    /// Shows the last position, however the game ended.
    virtual void see_end(const Game& /*game*/) {}
};

} // namespace hexarena
