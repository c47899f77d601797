#pragma once

#include "lib/engines/protocol.hpp"

namespace hexarena {

/// CodinGame's protocol: the last move and the whole board at each turn. Its cells and its swap are
/// ours.
extern const Protocol codingame_protocol;

} // namespace hexarena
