#pragma once

#include <cstdint>

namespace hexarena {

/// So many successes in so many independent trials.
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

    /// Not a number without trials.
    double share() const;

    /// Wilson's 95% interval, which stays honest for few trials and for shares near 0 and 1.
    Interval interval() const;
};

} // namespace hexarena
