#pragma once

#include "lib/base/core/random.hpp"
#include "lib/search/budget.hpp"
#include "lib/search/position.hpp"

namespace hexarena {

/// Returns the move that maximises the ratio of the mover's side-to-side electrical conductance to
/// the opponent's, looking one move ahead. Nearly equal moves are chosen between at random. At the
/// deadline it returns the best move found so far. The game must not be over.
Cell greedy_move(const Position& position, SearchDeadline deadline, Random& random);

} // namespace hexarena
