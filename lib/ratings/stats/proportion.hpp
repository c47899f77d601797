#pragma once

#include <cstdint>
#include <span>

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

/// Some comparable trials, and the group among them that is being tested.
struct Stratum {
    Proportion group;
    Proportion all; ///< With the group.
};

struct GroupDifference {
    /// The successes that the group would have on average if it were like the rest of each stratum.
    double expected = 0;
    double p_value = 1; ///< Two-sided.
};

/// The exact form of the Cochran-Mantel-Haenszel test, which is Fisher's for one stratum.
GroupDifference test_group_difference(std::span<const Stratum> strata);

} // namespace hexarena
