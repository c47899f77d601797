#pragma once

#include "lib/stats/posterior.hpp"

namespace hexarena {

using Spring = NormalPrior;

} // namespace hexarena
