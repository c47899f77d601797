#pragma once

#include <string>
#include <string_view>

#include "lib/core/seconds.hpp"

namespace hexarena {

/// How much time a player has. Sudden death has only main time; a fixed time a move is byo-yomi
/// without main time; all zero is no clock.
struct TimeControl {
    Seconds main{};
    Seconds increment{}; ///< Added after each move. Never together with byo-yomi.
    Seconds byoyomi{};   ///< Once main time is spent, this much for every `byoyomi_moves` moves.
    int byoyomi_moves = 1;

    bool has_byoyomi() const { return byoyomi > Seconds(0); }
    bool is_limited() const { return main > Seconds(0) || has_byoyomi(); }
    bool operator==(const TimeControl&) const = default;
};

/// Throws `UsageError` for a control that no game can be played under.
void validate(const TimeControl& control);

/// Reads seconds in the forms `300`, `60+0.5`, `5/move`, `600+30/move`, `600+30/5` (30 s for every
/// five moves) and `none`. Throws `UsageError`.
TimeControl parse_time_control(std::string_view text);

/// The inverse of `parse_time_control`.
std::string to_string(const TimeControl& control);

/// One seat's time. It only keeps accounts: the referee decides when a flag has fallen.
class Clock {
public:
    explicit Clock(const TimeControl& control = {});

    const TimeControl& control() const { return control_; }

    /// The most that the next move may take. Negative while an overstep that the referee's margin
    /// forgave is unpaid, so that the margin cannot be spent again on every move.
    Seconds allowance() const;

    /// What a clock face shows: main time, or in byo-yomi what is left of the period.
    Seconds shown() const;

    /// In byo-yomi, the moves still to be made in this period; before it, 0.
    int moves_due() const { return in_byoyomi() ? moves_due_ : 0; }

    /// Accounts for a finished move.
    void charge(Seconds spent);

private:
    bool in_byoyomi() const { return control_.has_byoyomi() && main_ <= Seconds(0); }

    TimeControl control_;
    Seconds main_;
    Seconds period_;
    int moves_due_;
};

} // namespace hexarena
