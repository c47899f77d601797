#pragma once

// Heuristics for the first stone and the swap, derived from solved boards. A short search cannot
// judge these.

#include "lib/core/random.hpp"
#include "lib/hex/rules.hpp"

namespace hexarena {

/// Whether Black's first stone here is likely to win, so that White should swap.
bool is_strong_opening(Cell cell, const Rules& rules);

/// A first stone that is about as good to keep as to swap.
Cell fair_opening(const Rules& rules, Random& random);

/// The worst first stone for Black: an acute corner, which Beck proved to lose.
Cell weakest_opening(const Rules& rules, Random& random);

} // namespace hexarena
