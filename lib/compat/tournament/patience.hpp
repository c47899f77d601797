#pragma once

#include "lib/tournament/coordinator.hpp"

namespace hexarena {

using Patience = FailureLimits;

} // namespace hexarena
