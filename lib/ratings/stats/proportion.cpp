#include "lib/ratings/stats/proportion.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <numeric>

#include "lib/ratings/stats/elo.hpp"

namespace hexarena {
namespace {

/// Tails below this share of the highest chance are dropped.
constexpr double negligible_chance = 1e-16;

/// The chances of the counts from `first` on, up to a common factor.
struct CountDistribution {
    std::int64_t first = 0;
    std::deque<double> chances{1};
};

/// The hypergeometric distribution of the group's successes, built outwards from its mode.
CountDistribution distribution_in(const Stratum& stratum) {
    const std::int64_t drawn = stratum.group.trials;
    const std::int64_t good = stratum.all.successes;
    const std::int64_t bad = stratum.all.trials - good;
    const auto ratio_to_next = [&](std::int64_t count) {
        return static_cast<double>((good - count) * (drawn - count)) /
               static_cast<double>((count + 1) * (bad - drawn + count + 1));
    };
    CountDistribution counts{(drawn + 1) * (good + 1) / (stratum.all.trials + 2)};
    for (std::int64_t count = counts.first;
         count < std::min(good, drawn) && counts.chances.back() > negligible_chance; ++count) {
        counts.chances.push_back(counts.chances.back() * ratio_to_next(count));
    }
    while (counts.first > std::max<std::int64_t>(0, drawn - bad) &&
           counts.chances.front() > negligible_chance) {
        counts.chances.push_front(counts.chances.front() / ratio_to_next(--counts.first));
    }
    return counts;
}

CountDistribution distribution_of_sum(const CountDistribution& a, const CountDistribution& b) {
    CountDistribution sum{a.first + b.first,
                          std::deque<double>(a.chances.size() + b.chances.size() - 1)};
    for (std::size_t i = 0; i < a.chances.size(); ++i) {
        for (std::size_t j = 0; j < b.chances.size(); ++j) {
            sum.chances[i + j] += a.chances[i] * b.chances[j];
        }
    }
    const double highest = std::ranges::max(sum.chances);
    for (double& chance : sum.chances) {
        chance /= highest;
    }
    for (; sum.chances.front() < negligible_chance; ++sum.first) {
        sum.chances.pop_front();
    }
    while (sum.chances.back() < negligible_chance) {
        sum.chances.pop_back();
    }
    return sum;
}

} // namespace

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

GroupDifference test_group_difference(std::span<const Stratum> strata) {
    GroupDifference difference;
    CountDistribution counts;
    std::int64_t successes = 0;
    for (const Stratum& stratum : strata) {
        successes += stratum.group.successes;
        difference.expected += static_cast<double>(stratum.group.trials) * stratum.all.share();
        counts = distribution_of_sum(counts, distribution_in(stratum));
    }
    double at_most = 0;
    double at_least = 0;
    for (std::int64_t count = counts.first; const double chance : counts.chances) {
        at_most += count <= successes ? chance : 0;
        at_least += count++ >= successes ? chance : 0;
    }
    const double total = std::accumulate(counts.chances.begin(), counts.chances.end(), 0.0);
    difference.p_value = std::min(1.0, 2 * std::min(at_most, at_least) / total);
    return difference;
}

} // namespace hexarena
