#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "lib/base/core/random.hpp"
#include "lib/ratings/stats/whole_history.hpp"
#include "tests/support/coverage.hpp"

namespace hexarena::test {

enum class Opponents : std::uint8_t {
    anyone,
    /// Ranks by true first strength differ with a standard deviation of a quarter of the pool.
    by_strength,
};

/// People whose strengths drift from day to day and grow with their games. They join during the
/// first half of the time, and some play four times as much as others. The first seat is worth 30
/// Elo.
struct DriftingPool {
    DriftingPool(int players, int game_count, int years, const HistoryConstants& truth,
                 Random& random, Opponents opponents = Opponents::anyone);

    std::vector<TimedGame> games; ///< In order. `time` counts days from the start of 2010.
    /// Each player's strength after their last game, less the mean of those.
    std::vector<double> last_strengths;

    /// The results with their dates. Player 7 is called `p7`.
    std::string csv() const;
};

/// How the last ratings compare with the truth, in so many pools of five years.
Coverage coverage_of_last_ratings(int players, int games, const HistoryConstants& truth, int pools,
                                  Opponents opponents, ErrorMethod errors = ErrorMethod::automatic);

} // namespace hexarena::test
