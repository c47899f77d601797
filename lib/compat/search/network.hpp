#pragma once

#include "lib/search/position_graphs.hpp"

namespace hexarena {

template <typename Set>
using Network = PositionGraphs<Set>;

} // namespace hexarena
