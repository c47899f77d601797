#include "lib/game/play/clock.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"

namespace hexarena {

void validate(const TimeControl& control) {
    for (const Seconds span : {control.main, control.increment, control.byoyomi}) {
        if (!(span.count() >= 0 && span < forever)) {
            throw UsageError("a time must be a number of seconds, 0 or more");
        }
    }
    if (control.increment > Seconds(0) && control.has_byoyomi()) {
        throw UsageError("a clock can have an increment or byo-yomi, but not both");
    }
    if (!control.is_limited()) {
        throw UsageError("a clock needs main time or a time for each move");
    }
    if (control.byoyomi_moves < 1) {
        throw UsageError("a byo-yomi period must be for one move or more");
    }
}

TimeControl normalized(TimeControl control) {
    validate(control);
    if (!control.has_byoyomi()) {
        control.byoyomi_moves = 1;
    }
    return control;
}

TimeControl parse_time_control(std::string_view text) {
    if (text == "none") {
        return {};
    }
    const auto read = [&]<typename Number>(std::string_view digits, Number) {
        if (const auto number = parse_number<Number>(trim(digits))) {
            return *number;
        }
        throw UsageError(fmt::format("\"{}\" is not a valid time control; write seconds as in 300, "
                                     "60+0.5, 5/move or 600+30/5",
                                     text));
    };
    const std::size_t plus = text.find('+');
    const std::size_t slash = text.find('/');
    const std::string_view extra = plus == text.npos ? text : text.substr(plus + 1);
    TimeControl control;
    if (plus != text.npos || slash == text.npos) {
        control.main = Seconds(read(text.substr(0, plus), 0.0));
    }
    if (slash != text.npos) {
        const std::string_view moves = text.substr(slash + 1);
        control.byoyomi = Seconds(read(extra.substr(0, extra.find('/')), 0.0));
        control.byoyomi_moves = moves == "move" ? 1 : read(moves, 0);
    } else if (plus != text.npos) {
        control.increment = Seconds(read(extra, 0.0));
    }
    return normalized(control);
}

std::string to_string(const TimeControl& control) {
    if (!control.is_limited()) {
        return "none";
    }
    const double main = control.main.count();
    if (control.has_byoyomi()) {
        return fmt::format(
            "{}{}/{}", main > 0 ? fmt::format("{}+", main) : "", control.byoyomi.count(),
            control.byoyomi_moves == 1 ? "move" : std::to_string(control.byoyomi_moves));
    }
    return control.increment > Seconds(0) ? fmt::format("{}+{}", main, control.increment.count())
                                          : fmt::format("{}", main);
}

Clock::Clock(const TimeControl& control)
    : control_(control), main_(control.main), period_(control.byoyomi),
      moves_due_(control.byoyomi_moves) {}

Seconds Clock::allowance() const {
    return control_.is_limited() ? main_ + period_ : forever;
}

Seconds Clock::shown() const {
    return std::max(Seconds(0), in_byoyomi() ? period_ : main_);
}

Seconds Clock::suggested_time() const {
    // The rest of an increment or a period is left for starting and ending the search.
    constexpr double usable_share = 0.7;
    constexpr int moves_to_plan_for = 25;
    const Seconds planned =
        main_ / moves_to_plan_for + usable_share * (control_.increment + period_ / moves_due_);
    return std::max(Seconds(0.001), std::min(planned, usable_share * allowance()));
}

void Clock::charge(Seconds spent) {
    deduct(spent - control_.increment);
    if (in_byoyomi() && --moves_due_ == 0) {
        period_ = control_.byoyomi;
        moves_due_ = control_.byoyomi_moves;
    }
}

void Clock::deduct(Seconds spent) {
    main_ -= spent;
    if (in_byoyomi()) {
        period_ += main_;
        main_ = Seconds(0);
    }
}

Seconds Clock::lasting_part_of(Seconds spent) const {
    if (!control_.is_limited()) {
        return Seconds(0);
    }
    return control_.has_byoyomi() && control_.byoyomi_moves == 1 ? std::min(spent, main_) : spent;
}

} // namespace hexarena
