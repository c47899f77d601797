#pragma once

// Finding out which GTP an engine speaks. All of these throw `PlayerFault` if it fails.

#include <optional>
#include <string>
#include <utility>

#include "lib/engines/entry/engine_entry.hpp"
#include "lib/engines/gtp/client.hpp"
#include "lib/game/rules/rules.hpp"

namespace hexarena {

/// Asks a new engine for its name, version and commands, and chooses its dialect.
std::pair<EngineGreeting, Dialect> greet_and_detect(GtpClient& client, const EngineSpec& spec);

/// Whether it is an older OpenSpiel, which writes c2 as `x(2,1)`. Its board must be empty.
bool names_cells_as_actions(GtpClient& client, const EngineGreeting& greeting,
                            const Dialect& dialect, Seconds limit);

/// Whether its `showboard` proves that it cannot take a White stone first, because it refuses that
/// or ignores the colour. Its board must be empty, and is left so.
bool needs_black_first(GtpClient& client, const EngineGreeting& greeting, Seconds limit);

/// Why MiniZero cannot play on this board, in words that follow its name; or nothing. It agrees to
/// any `boardsize`, but keeps the game that it was started with.
std::optional<std::string> obstacle_to_minizero(GtpClient& client, const EngineGreeting& greeting,
                                                BoardSize size, Seconds limit);

/// Whether it takes White's move on the first stone's cell, which MiniZero does unless its swap is
/// switched off. Its board must be empty, and is left so.
bool takes_swap_by_cell(GtpClient& client, Seconds limit);

} // namespace hexarena
