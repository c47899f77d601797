#pragma once

#include "lib/engines/protocol.hpp"

namespace hexarena {

/// Botzone's protocol: a new process for each move, which reads the whole history as JSON or as
/// lines of numbers, unless it has asked to keep running. It has our board with the row first, no
/// swap, and c2 as the first move.
extern const Protocol botzone_protocol;

} // namespace hexarena
