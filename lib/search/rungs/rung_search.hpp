#pragma once

#include <functional>
#include <optional>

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

/// The best move that a search found, and its player's chance.
struct Assessment {
    std::optional<Cell> move; ///< Nothing if it sees every move lose.
    double win_rate = 0;
    int playouts = 0; ///< How many it used.
};

/// Uses the same tree, with virtual connections, to judge a position of ordinary Hex that is not
/// over. No rung calls this, so it may change. It leaves out the move `excluded`, unless it sees at
/// once that the position is won, and stops before `playout_limit` if the result is clear.
Assessment rung_assessment(const Position& position, std::optional<Cell> excluded,
                           int playout_limit, Random& random);

} // namespace hexarena
