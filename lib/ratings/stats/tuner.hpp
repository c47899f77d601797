#pragma once

// Finds the strongest values of an engine's parameters from game results. docs/authors.md has the
// method. Every parameter lies from 0 to 1 here.

#include <cstddef>
#include <cstdint>
#include <vector>

#include "lib/base/core/random.hpp"

namespace hexarena {

/// Two sets of values that are compared by playing.
struct Probe {
    std::vector<double> plus;
    std::vector<double> minus;

    bool operator==(const Probe&) const = default;
};

/// What the results say about one parameter.
struct TunedValue {
    double best = 0;
    bool is_at_end = false;      ///< The best value may lie beyond the range.
    bool hardly_matters = false; ///< No effect was seen, and a large one would have been.
};

std::vector<double> best_values(const std::vector<TunedValue>& values);

/// Simultaneous perturbation stochastic approximation (SPSA), with a parabola fitted to each
/// parameter. The parabola sets the width of the probes and gives the recommended value.
class Tuner {
public:
    explicit Tuner(const std::vector<double>& start);

    /// Returns a further probe. Any number of probes may be waiting for their results.
    Probe draw(Random& random) const;

    /// Adds the result of the probe with this number, counted from 0. `lead` estimates how much
    /// stronger `plus` is, in logits: in a pair of games between the two, its wins less its losses.
    /// The values may differ from those that were drawn, as by rounding.
    void add(std::size_t number, const Probe& probe, double lead);

    /// Depends on the results alone, and not on the order in which they were added.
    std::vector<TunedValue> recommend() const;

private:
    /// Weighted sums over the probes. `gap` is plus less minus, and `middle` is their mean.
    struct Sums {
        double gap_squared = 0;
        double gap_squared_middle = 0;
        double gap_squared_middle_squared = 0;
        double lead_gap = 0;
        double lead_gap_middle = 0;
    };

    struct Parameter {
        double start = 0;
        double centre = 0;    ///< Where the next probes are made.
        double curvature = 0; ///< That of the latest fit.
        Sums sums;
    };

    struct Parabola;

    Parabola fit(const Parameter& parameter) const;
    double probe_width(double curvature) const;

    std::vector<Parameter> parameters_;
    std::int64_t results_ = 0;
    std::int64_t next_fit_ = 1;
    double weight_ = 0;
    double weight_squared_ = 0;
    double lead_squared_ = 0;
};

} // namespace hexarena
