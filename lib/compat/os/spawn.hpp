#pragma once

#include "lib/process/spawn.hpp"

namespace hexarena {

/// Starts a child in a process group of its own, with default signals and no other descriptors.
pid_t spawn(const Launch& launch, ChildStreams streams);

} // namespace hexarena
