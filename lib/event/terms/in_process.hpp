#pragma once

// Entrants that play within the process that holds the tournament, and need no program.

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "lib/engines/entry/engine_entry.hpp"
#include "lib/game/play/player.hpp"

namespace hexarena {

class Cancellation;

/// One seat in one game. `cancellation` outlives the player.
struct Seating {
    std::int64_t game = 0;
    std::uint64_t seed = 0;           ///< The same whenever this seat of this game is played.
    const EngineSpec& engine;         ///< Its arguments have any swept or tuned values filled in.
    const Cancellation& cancellation; ///< Once it is triggered, a long wait throws `Cancelled`.
};

/// Plays one game. It is made, prepared and destroyed on the game's thread, and measures its own
/// time.
class InProcessPlayer : public Player {
public:
    /// While a game is held, the thread that referees it calls this again and again. It should
    /// return within a tenth of a second. If it is empty, the thread sleeps.
    using Pastime = std::function<void()>;

    /// Is offered the game, once both players are prepared. A player that is bound to another
    /// thread may call `referee` there, and return true after that has returned. It passes on any
    /// exception.
    virtual bool host_game(Player& /*opponent*/,
                           const std::function<void(const Pastime&)>& /*referee*/) {
        return false;
    }

    /// What is stored with its fault, as the end of an engine's standard error is.
    virtual std::string error_tail() const { return {}; }
};

struct InProcessProgram {
    /// Stands for a program's bytes. It must change when the play does, and only then, since a
    /// tournament is not resumed with a changed player.
    std::string content;
    /// Several threads may call it at once. Throws `PlayerFault` if the player cannot start.
    std::function<std::unique_ptr<InProcessPlayer>(const Seating&)> make_player;
};

} // namespace hexarena
