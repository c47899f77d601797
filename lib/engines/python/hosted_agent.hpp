#pragma once

// The protocols whose agents are Python classes or functions. The package hexarena_host, in this
// folder, loads the agent under the entrant's own interpreter, and has a module for each of them.

#include "lib/engines/protocol.hpp"

namespace hexarena {

extern const Protocol manchester_protocol;
extern const Protocol havana_protocol;
extern const Protocol vienna_protocol;
extern const Protocol python_protocol;

} // namespace hexarena
