#pragma once

#include "lib/core/random.hpp"
#include "lib/search/budget.hpp"
#include "lib/search/position.hpp"

namespace hexarena {

/// Looks one move ahead, for the best ratio between the two colours' electrical conductances from
/// side to side. Chance decides between nearly equal moves. The game must not be over.
/// It stops looking at the deadline.
Cell greedy_move(const Position& position, SearchDeadline deadline, Random& random);

} // namespace hexarena
