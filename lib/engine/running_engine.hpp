#pragma once

#include <string>
#include <vector>

#include "lib/play/player.hpp"
#include "lib/values/engine_entry.hpp"

namespace hexarena {

/// What a running engine has said of itself. Any part may be empty.
struct EngineIdentity {
    std::string name;
    std::string version;
    std::string dialect;
};

/// An external program in a seat, whatever its protocol. After a `PlayerFault` it is of no further
/// use. Destroying it kills the program and all its descendants.
class RunningEngine : public Player {
public:
    /// How long an engine gets to end after it is asked to.
    static constexpr Seconds grace_to_end{1};

    virtual const EngineSpec& spec() const = 0;

    /// Known once `prepare` or `try_out` has returned.
    virtual EngineIdentity identity() const = 0;

    /// Gets ready for every board that these rules can lead to, so that an engine that cannot play
    /// is known before any game is scored. Returns sentences on what puts it at a disadvantage.
    /// Throws `PlayerFault`.
    virtual std::vector<std::string> try_out(const Rules& rules, const TimeControl& time) = 0;

    /// The end of what it has written to its standard error.
    virtual std::string error_tail() = 0;

    /// The first line that it wrote outside its protocol and that was passed over, if any.
    virtual std::string stray_text() const = 0;

    /// Asks it to end, without waiting.
    virtual void begin_to_quit() = 0;

    /// Returns whether it ended within `grace`.
    virtual bool await_end(Seconds grace) = 0;

    /// Asks it to end, and returns whether it did within `grace_to_end`.
    bool quit() {
        begin_to_quit();
        return await_end(grace_to_end);
    }
};

} // namespace hexarena
