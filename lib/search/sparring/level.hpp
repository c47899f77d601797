#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "lib/base/core/random.hpp"
#include "lib/search/budget.hpp"
#include "lib/search/position.hpp"

namespace hexarena {

/// The playing levels of hex-engine, weakest first.
enum class Level : std::uint8_t { random, greedy, mcts };

/// How well to play.
struct Strength {
    static constexpr std::int64_t default_playouts = 5000;

    Level level = Level::mcts;
    /// The playouts for each move. If unset, the deadline is the only limit, and without a deadline
    /// `default_playouts` applies.
    std::optional<std::int64_t> playouts;
};

/// A stone to play, and what the level knows about it.
struct StoneChoice {
    Cell cell;
    std::optional<double> win_rate; ///< Of the side to move.
    std::optional<Colour> proven_winner;
    std::int64_t playouts = 0;
    std::vector<Cell> line; ///< The play that it expects, from `cell` on; empty without playouts.
};

/// Chooses stones at one strength, reproducibly from `random` unless a deadline cuts it short.
class StoneChooser {
public:
    explicit StoneChooser(Strength strength) : strength_(strength) {}

    /// The game must not be over.
    StoneChoice choose(const Position& position, SearchDeadline deadline, Random& random) const;

private:
    StoneChoice search(const Position& position, SearchDeadline deadline, Random& random) const;

    Strength strength_;
};

} // namespace hexarena
