#include "lib/ratings/stats/tuner.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "lib/ratings/stats/elo.hpp"

namespace hexarena {
namespace {

// A curvature of w means that a value at the distance d from the best one loses w d² Elo.

/// The prior of the curvature is log-normal.
constexpr double usual_curvature = 500;
constexpr double curvature_log_deviation = 0.75;
/// The prior standard deviation of the slope, in Elo over the whole range.
constexpr double slope_deviation = 300;

/// Probes lie so far from the centre that they lose about this many Elo, after 1,000 pairs. Wider
/// ones measure the slope better, but misplace the top of a lopsided hill.
constexpr double probe_loss = 18;
constexpr double widest_probe = 0.3;
/// Near an end of the range, a probe shrinks to no less than this share of its width.
constexpr double narrowest_at_end = 0.7;
/// The middle of a probe is moved by this share of its width, which reveals the curvature.
constexpr double probe_shift = 0.15;

constexpr double first_step_size = 0.025;
/// The share of the way from the mean probe to the top of the parabola that is recommended.
constexpr double trust_in_parabola = 0.75;

/// The variance of a lead in a pair of even games, and how many results that assumption is worth.
constexpr double even_pair_variance = 2;
constexpr double variance_prior_results = 5;

/// A curvature below this loses 25 Elo at a quarter of the range from the best value.
constexpr double small_curvature = 400;

double within_range(double value) {
    return std::clamp(value, 0.0, 1.0);
}

/// The geometric mean of the posterior, given a measurement and its precision.
double likely_curvature(double measured, double precision) {
    constexpr int points = 24;
    const auto log_curvature = [](int point) { return std::log(12.5) + point * std::log(2) / 2; };
    const auto log_density = [&](int point) {
        const double miss = std::exp(log_curvature(point)) - measured;
        const double rarity =
            (log_curvature(point) - std::log(usual_curvature)) / curvature_log_deviation;
        return -(precision * miss * miss + rarity * rarity) / 2;
    };
    double highest = -std::numeric_limits<double>::infinity();
    for (int point = 0; point < points; ++point) {
        highest = std::max(highest, log_density(point));
    }
    double mass = 0;
    double sum = 0;
    for (int point = 0; point < points; ++point) {
        const double density = std::exp(log_density(point) - highest);
        mass += density;
        sum += density * log_curvature(point);
    }
    return std::exp(sum / mass);
}

} // namespace

std::vector<double> best_values(const std::vector<TunedValue>& values) {
    std::vector<double> best(values.size());
    std::ranges::transform(values, best.begin(), &TunedValue::best);
    return best;
}

/// Strength near `middle`, in Elo, is slope d - curvature d² at the distance d.
struct Tuner::Parabola {
    double middle = 0;
    double slope = 0;
    double slope_in_errors = 0;
    double curvature = usual_curvature;
    /// These two owe nothing to the prior.
    double measured_curvature = 0;
    double curvature_error = std::numeric_limits<double>::infinity();
};

Tuner::Tuner(const std::vector<double>& start) {
    parameters_.reserve(start.size());
    for (const double value : start) {
        parameters_.push_back({value, value, usual_curvature});
    }
}

Probe Tuner::draw(Random& random) const {
    const auto sign = [&] { return random.below(2) == 0 ? -1 : 1; };
    Probe probe;
    for (const Parameter& parameter : parameters_) {
        const double full = probe_width(parameter.curvature);
        const double room = std::min(parameter.centre, 1 - parameter.centre);
        const double width = std::clamp(room, narrowest_at_end * full, full);
        const double middle = within_range(parameter.centre + sign() * probe_shift * width);
        const double offset = sign() * width;
        probe.plus.push_back(within_range(middle + offset));
        probe.minus.push_back(within_range(middle - offset));
    }
    return probe;
}

void Tuner::add(std::size_t number, const Probe& probe, double lead) {
    // Later probes weigh more, since the first ones may be far from the top.
    const double weight = static_cast<double>(number) + 1;
    const double step_size = first_step_size * std::pow(1 + weight / 50, -0.35);
    ++results_;
    weight_ += weight;
    weight_squared_ += weight * weight;
    lead_squared_ += weight * lead * lead;
    for (std::size_t index = 0; index < parameters_.size(); ++index) {
        auto& [start, centre, curvature, sums] = parameters_[index];
        const double gap = probe.plus[index] - probe.minus[index];
        const double middle = (probe.plus[index] + probe.minus[index]) / 2;
        sums.gap_squared += weight * gap * gap;
        sums.gap_squared_middle += weight * gap * gap * middle;
        sums.gap_squared_middle_squared += weight * gap * gap * middle * middle;
        sums.lead_gap += weight * lead * gap;
        sums.lead_gap_middle += weight * lead * gap * middle;
        // The centre may have moved since the probe was drawn. Late results would make it
        // overshoot, if the part of the lead that the move explains were not taken off.
        const double explained = 2 * curvature * (centre - middle) * gap / elo_per_logit;
        centre = within_range(centre + step_size * (lead - std::clamp(explained, -1.0, 1.0)) * gap);
    }
    if (results_ >= next_fit_) {
        next_fit_ = results_ + 1 + results_ / 50;
        for (Parameter& parameter : parameters_) {
            parameter.curvature = fit(parameter).curvature;
        }
    }
}

std::vector<TunedValue> Tuner::recommend() const {
    std::vector<TunedValue> values;
    values.reserve(parameters_.size());
    for (const Parameter& parameter : parameters_) {
        const Parabola hill = fit(parameter);
        const double width = probe_width(hill.curvature);
        const double to_top = trust_in_parabola * hill.slope / (2 * hill.curvature);
        const double uphill_end = hill.slope > 0 ? 1 : 0;
        // Probes cannot straddle an end, so their mean stays inside it.
        const bool is_near_end =
            hill.slope != 0 && std::abs(uphill_end - hill.middle) < 0.6 * width;
        const bool has_slope = std::abs(hill.slope_in_errors) > 2.5;
        const bool is_flat = hill.measured_curvature < 2.5 * hill.curvature_error &&
                             hill.measured_curvature + hill.curvature_error < small_curvature;
        const double best = is_near_end && std::abs(hill.slope_in_errors) > 2
                                ? uphill_end
                                : within_range(hill.middle + std::clamp(to_top, -width, width));
        values.push_back(
            {.best = best,
             .is_at_end = is_near_end || (hill.slope != 0 && std::abs(uphill_end - best) < 0.05),
             .hardly_matters = is_flat && !has_slope});
    }
    return values;
}

/// Weighted least squares of lead = gap (slope - 2 curvature (middle - mean middle)). The other
/// parameters act as noise, because the signs of their gaps are independent.
Tuner::Parabola Tuner::fit(const Parameter& parameter) const {
    const Sums& sums = parameter.sums;
    if (sums.gap_squared <= 0) {
        return {.middle = parameter.start};
    }
    const double usual_weight = weight_squared_ / weight_;
    const double prior_weight = variance_prior_results * usual_weight;
    const double noise = elo_per_logit * elo_per_logit * usual_weight *
                         (lead_squared_ + even_pair_variance * prior_weight) /
                         (weight_ + prior_weight);

    Parabola hill{.middle = sums.gap_squared_middle / sums.gap_squared};
    const double rise = elo_per_logit * sums.lead_gap;
    hill.slope = rise / (sums.gap_squared + noise / (slope_deviation * slope_deviation));
    hill.slope_in_errors = rise / std::sqrt(noise * sums.gap_squared);

    const double spread = sums.gap_squared_middle_squared - hill.middle * sums.gap_squared_middle;
    if (spread > 1e-9 * sums.gap_squared) {
        hill.measured_curvature =
            elo_per_logit * (hill.middle * sums.lead_gap - sums.lead_gap_middle) / (2 * spread);
        hill.curvature_error = std::sqrt(noise / (4 * spread));
        hill.curvature = likely_curvature(hill.measured_curvature, 4 * spread / noise);
    }
    return hill;
}

double Tuner::probe_width(double curvature) const {
    const double loss = probe_loss * std::pow(static_cast<double>(results_ + 50) / 1000, -0.2);
    return std::min(widest_probe, std::sqrt(loss / curvature));
}

} // namespace hexarena
