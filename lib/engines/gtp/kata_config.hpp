#pragma once

#include <optional>

#include "lib/base/core/command_line.hpp"
#include "lib/game/rules/side.hpp"

namespace hexarena {

/// The colour whose win rate KataHex reports, or nothing for that of the player to move. GTP cannot
/// ask for this setting, so it is read from the `-config` and `-override-config` of its command.
std::optional<Colour> kata_win_rate_perspective(const Launch& launch);

} // namespace hexarena
