#pragma once

#include <functional>

#include "lib/base/core/random.hpp"
#include "lib/search/position.hpp"

namespace hexarena {

/// Unless it is empty, a search calls this every few milliseconds. It may throw to end the search.
using RungPause = std::function<void()>;

struct RungEffort {
    int playouts = 0;
    bool analyses = false; ///< Whether it uses virtual connections.
};

/// The search of the reference scale's players. It is frozen: published ratings rest on its exact
/// moves, which tests/search/sparring/rungs_test.cpp holds. Improvements belong in `mcts_search`.
///
/// It is a Monte Carlo tree search with RAVE, whose priors are the currents in both colours'
/// circuits. Its playouts defend bridges, repeat replies that won, and avoid useless cells. If it
/// `analyses`, virtual connections prune, prove and rank the moves of its busiest positions. It
/// uses neither the solver nor a clock, and only arithmetic that rounds alike on every machine. The
/// game must not be over.
Cell rung_search(const Position& position, RungEffort effort, Random& random,
                 const RungPause& pause);

} // namespace hexarena
