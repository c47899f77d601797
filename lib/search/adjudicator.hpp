#pragma once

#include <cstdint>
#include <optional>

#include "lib/base/core/seconds.hpp"
#include "lib/game/rules/game.hpp"
#include "lib/game/rules/side.hpp"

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

/// Adjudicates one game with an effort that follows the players' own: after each move, the solver
/// gets a share of the time that the move took. A proof is as certain as that of `Adjudicator`, but
/// the move at which it is found depends on the machine and its load.
class ProportionalAdjudicator {
public:
    /// A search cannot be interrupted, so none is given longer than this.
    static constexpr Seconds longest_search{5};

    explicit ProportionalAdjudicator(double share) : share_(share) {}

    /// As `Adjudicator::proven_winner`. A search that overruns its time, as a very short one does,
    /// is paid for by shortening or skipping the next ones.
    std::optional<Seat> proven_winner(const Game& game, Seconds last_move);

private:
    double share_;
    Seconds overrun_{};
};

} // namespace hexarena
