#pragma once

// Finding out which GTP an engine speaks. All of these throw `PlayerFault` if it fails.

#include <utility>

#include "lib/engines/entry/engine_entry.hpp"
#include "lib/engines/gtp/client.hpp"

namespace hexarena {

/// Asks a new engine for its name, version and commands, and chooses its dialect.
std::pair<EngineGreeting, Dialect> greet_and_detect(GtpClient& client, const EngineSpec& spec);

/// Whether it is an older OpenSpiel, which writes c2 as `x(2,1)`. Its board must be empty.
bool names_cells_as_actions(GtpClient& client, const EngineGreeting& greeting,
                            const Dialect& dialect, Seconds limit);

/// Whether its `showboard` proves that it cannot take a White stone first, because it refuses that
/// or ignores the colour. Its board must be empty, and is left so.
bool needs_black_first(GtpClient& client, const EngineGreeting& greeting, Seconds limit);

} // namespace hexarena
