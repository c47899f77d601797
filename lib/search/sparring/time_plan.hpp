#pragma once

#include <optional>

namespace hexarena {

/// The terms of a clock, in seconds: main time, then either an increment or periods.
struct TimeTerms {
    double main = 0;
    double increment = 0;
    double period = 0;
    int period_moves = 0;
};

/// The engine's time management: it tracks one colour's clock, and decides how much of it to spend.
class TimePlan {
public:
    /// A plan without a clock.
    TimePlan() = default;
    explicit TimePlan(const TimeTerms& terms);

    /// Sets the clock back for a new game.
    void restart();

    /// Takes the values of `time_left`: main time if `moves` is 0, and otherwise the time for that
    /// many moves.
    void correct(double seconds, int moves);

    /// The time to think about the next move, with a margin for delays outside the engine. Returns
    /// nothing without a clock.
    std::optional<double> allowance(int empty_cells) const;

    /// Subtracts the time spent on a move, and adds any increment.
    void charge(double seconds);

private:
    void start_period_if_due();

    std::optional<TimeTerms> terms_;
    std::optional<double> left_;
    int moves_left_ = 0; ///< In the period; 0 during main time.
};

} // namespace hexarena
