#pragma once

#include <span>

#include "lib/ratings/stats/proportion.hpp"

namespace hexarena {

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
