#pragma once

#include <string>
#include <string_view>

#include "lib/base/core/seconds.hpp"

namespace hexarena {

/// How much time a player has. Sudden death has only main time; a fixed time for each move is
/// byo-yomi without main time; all zero is no clock.
struct TimeControl {
    Seconds main{};
    Seconds increment{}; ///< Added after each move. Never together with byo-yomi.
    Seconds byoyomi{};   ///< Once main time is spent, this much for every `byoyomi_moves` moves.
    int byoyomi_moves = 1;

    bool has_byoyomi() const { return byoyomi > Seconds(0); }
    bool is_limited() const { return main > Seconds(0) || has_byoyomi(); }
    bool operator==(const TimeControl&) const = default;
};

/// Throws `UsageError` for negative times, for no time at all, and for contradictory settings.
void validate(const TimeControl& control);

/// Validates `control`, and drops the number of moves of a byo-yomi period that has no time. Clocks
/// that run alike then compare equal.
TimeControl normalized(TimeControl control);

/// Parses seconds in the forms `300`, `60+0.5`, `5/move`, `600+30/move`, `600+30/5` (30 s for every
/// five moves) and `none`. Throws `UsageError`.
TimeControl parse_time_control(std::string_view text);

/// The inverse of `parse_time_control`.
std::string to_string(const TimeControl& control);

/// One seat's time. It only records the time used; the referee decides when a player has lost on
/// time.
class Clock {
public:
    explicit Clock(const TimeControl& control = {});

    const TimeControl& control() const { return control_; }

    /// The most that the next move may take. It is negative after an overrun that the referee's
    /// margin allowed, so that the margin cannot be used again on every move.
    Seconds allowance() const;

    /// What a clock face shows: main time, or in byo-yomi what is left of the period.
    Seconds shown() const;

    /// What is left of the main time.
    Seconds main_time() const { return main_; }

    /// In byo-yomi, the moves still to be made in this period; before it, 0.
    int moves_due() const { return in_byoyomi() ? moves_due_ : 0; }

    /// A safe time for the next move, for a player that cannot manage a clock itself. The control
    /// must be limited.
    Seconds suggested_time() const;

    /// Deducts the time of a finished move, and adds the increment or starts a new period.
    void charge(Seconds spent);

    /// Deducts time that has been spent on a move that is not finished. A negative span is added to
    /// the main time.
    void deduct(Seconds spent);

    /// The part of the time of an interrupted move that stays spent when the move is begun again:
    /// all that came from main time, or from a period that several moves share.
    Seconds lasting_part_of(Seconds spent) const;

private:
    bool in_byoyomi() const { return control_.has_byoyomi() && main_ <= Seconds(0); }

    TimeControl control_;
    Seconds main_;
    Seconds period_;
    int moves_due_;
};

} // namespace hexarena
