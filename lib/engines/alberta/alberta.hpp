#pragma once

#include "lib/engines/protocol.hpp"

namespace hexarena {

/// The protocol of the University of Alberta's AI club: commands such as `seto b3` and
/// `make_move`. A cell's letter is its row, and the swap is a side swap.
extern const Protocol alberta_protocol;

} // namespace hexarena
