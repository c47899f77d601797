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

/// An engine's own reckoning of one colour's clock, and how much of it to spend.
class TimePlan {
public:
    /// No clock.
    TimePlan() = default;
    explicit TimePlan(const TimeTerms& terms);

    /// Sets the clock back for a new game.
    void restart();

    /// The controller's word: main time when `moves` is 0, otherwise time for that many moves.
    void correct(double seconds, int moves);

    /// The time to think, leaving a margin for delays outside the engine. Nothing without a clock.
    std::optional<double> allowance(int empty_cells) const;

    void charge(double seconds);

private:
    void start_period_if_due();

    std::optional<TimeTerms> terms_;
    std::optional<double> left_;
    int moves_left_ = 0; ///< In the period; 0 during main time.
};

} // namespace hexarena
