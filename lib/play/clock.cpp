#include "lib/play/clock.hpp"

#include <algorithm>

namespace hexarena {

Clock::Clock(const TimeControl& control)
    : control_(control), main_(control.main), period_(control.byoyomi),
      moves_due_(control.byoyomi_moves) {}

Seconds Clock::allowance() const {
    return control_.is_limited() ? main_ + period_ : forever;
}

Seconds Clock::shown() const {
    return std::max(Seconds(0), in_byoyomi() ? period_ : main_);
}

void Clock::charge(Seconds spent) {
    main_ += control_.increment - spent;
    if (!in_byoyomi()) {
        return;
    }
    period_ += main_;
    main_ = Seconds(0);
    if (--moves_due_ == 0) {
        period_ = control_.byoyomi;
        moves_due_ = control_.byoyomi_moves;
    }
}

} // namespace hexarena
