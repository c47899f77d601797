#pragma once

#include <cstdint>

namespace hexarena {

/// A count of successes in independent trials.
struct Proportion {
    struct Interval {
        double low = 0;
        double high = 1;
    };

    std::int64_t successes = 0;
    std::int64_t trials = 0;

    void add(bool success) {
        successes += success ? 1 : 0;
        ++trials;
    }

    void operator+=(const Proportion& more) {
        successes += more.successes;
        trials += more.trials;
    }

    /// Returns the share of trials that succeeded, or NaN if there are none.
    double share() const;

    /// Returns Wilson's 95% interval, which remains accurate for few trials and for shares near 0
    /// or 1.
    Interval interval() const;
};

} // namespace hexarena
