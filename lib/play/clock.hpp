#pragma once

#include "lib/play/time_control.hpp"

namespace hexarena {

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
