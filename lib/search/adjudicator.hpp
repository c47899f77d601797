#pragma once

#include <cstdint>
#include <optional>

#include "lib/hex/game.hpp"
#include "lib/hex/side.hpp"

namespace hexarena {

/// Ends games early when the solver can prove the winner. It keeps no state between calls and
/// limits work instead of time, so a position gets the same answer on any machine or thread,
/// whatever was adjudicated before.
class Adjudicator {
public:
    /// A budget ten times as large ends games only a few moves earlier.
    static constexpr std::int64_t default_work_for_each_cell = 500;

    /// The limit on `Budget::work` for one position is `work_for_each_cell` times the number of
    /// cells.
    explicit Adjudicator(std::int64_t work_for_each_cell = default_work_for_each_cell)
        : work_for_each_cell_(work_for_each_cell) {}

    /// Returns whether games under these rules can be adjudicated. Variants with free sides or a
    /// limited number of stones cannot.
    static bool applies_to(const Rules& rules);

    /// Returns the seat that wins with best play, or nothing if that is not proven within the
    /// budget. No proof is attempted in the first few moves on a large board, while a swap is still
    /// possible, or while the board has more empty cells than the solver accepts.
    std::optional<Seat> proven_winner(const Game& game) const;

private:
    std::int64_t work_for_each_cell_;
};

} // namespace hexarena
