#include "lib/ratings/stats/proportion.hpp"

#include <algorithm>
#include <cmath>

#include "lib/ratings/stats/elo.hpp"

namespace hexarena {

double Proportion::share() const {
    return trials > 0 ? static_cast<double>(successes) / trials : NAN;
}

Proportion::Interval Proportion::interval() const {
    if (trials == 0) {
        return {};
    }
    constexpr double extra = errors_in_margin * errors_in_margin;
    const double centre = (successes + extra / 2) / (trials + extra);
    const double margin =
        errors_in_margin * std::sqrt(successes * (1 - share()) + extra / 4) / (trials + extra);
    return {std::max(0.0, centre - margin), std::min(1.0, centre + margin)};
}

} // namespace hexarena
