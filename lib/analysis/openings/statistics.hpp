#pragma once

#include <span>
#include <vector>

#include "lib/record/game_record.hpp"
#include "lib/stats/proportion.hpp"

namespace hexarena {

/// What came of one next stone.
struct Continuation {
    Cell cell;
    std::optional<Cell> twin; ///< Its rotation, if that makes the same position and is merged in.
    std::int64_t games = 0;
    Proportion wins;        ///< For the stone's colour, in decided games.
    Proportion swaps;       ///< First stones only.
    Proportion opener_wins; ///< First stones only: for whoever played it, swapped or not.
};

struct OpeningStats {
    std::int64_t games = 0; ///< That reached the position, those that ended there included.
    std::vector<Continuation> continuations; ///< Most played first.
};

/// Finds the games that reach the position of `start` by any order of moves, in either rotation,
/// with or without a swap. Cells are given as they would be played after `start`.
OpeningStats opening_stats(std::span<const GameRecord> games, const GameRecord& start);

} // namespace hexarena
