#pragma once

#include "lib/engines/protocol.hpp"

namespace hexarena {

/// The `human` mode of Polygames, in which we type the human's moves. It has our board and cells.
/// In its games with a pie rule, naming the first stone again is a side swap.
extern const Protocol polygames_protocol;

} // namespace hexarena
