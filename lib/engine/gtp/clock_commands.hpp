#pragma once

// Telling an engine its time, in its own dialect. Commands that it does not list are left out.

#include <string>
#include <vector>

#include "lib/hex/side.hpp"
#include "lib/play/clock.hpp"
#include "lib/values/gtp_dialect.hpp"

namespace hexarena {

/// Sent once, before the user's set-up commands, which can so overrule them.
std::vector<std::string> commands_to_heed_clock(ClockStyle style, const EngineGreeting& engine,
                                                const TimeControl& control);

/// Sent on an empty board.
std::vector<std::string> commands_to_set_clock(ClockStyle style, const EngineGreeting& engine,
                                               const TimeControl& control);

/// Sent before each move; `colour` is what the engine believes it plays.
std::optional<std::string> command_to_tell_time(ClockStyle style, const EngineGreeting& engine,
                                                const Clock& clock, Colour colour);

/// `b` or `w`.
constexpr char gtp_letter(Colour colour) {
    return name_of(colour).front();
}

} // namespace hexarena
