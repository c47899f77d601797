#pragma once

#include <cstdint>
#include <optional>

#include "lib/hex/game.hpp"

namespace hexarena {

/// Ends games early by proof. It keeps nothing between calls and counts work instead of time, so a
/// game gets the same answer on any machine, on any thread, and whatever was adjudicated before.
class Adjudicator {
public:
    /// Ten times as much ends games only a few moves earlier.
    static constexpr std::int64_t default_work_for_each_cell = 500;

    /// The budget for a position, as `Budget` counts it, grows with the board.
    explicit Adjudicator(std::int64_t work_for_each_cell = default_work_for_each_cell)
        : work_for_each_cell_(work_for_each_cell) {}

    /// Whether it can ever rule under these rules: not with free sides or limited stones.
    static bool applies_to(const Rules& rules);

    /// The seat that wins with best play, if that can be proven. Nothing in the first few moves on
    /// a large board, while the first stone can still be swapped, nor while the board has more
    /// empty cells than the solver takes.
    std::optional<Seat> proven_winner(const Game& game) const;

private:
    std::int64_t work_for_each_cell_;
};

} // namespace hexarena
