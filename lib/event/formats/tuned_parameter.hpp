#pragma once

#include <string>
#include <vector>

#include "lib/base/settings/placeholders.hpp"

namespace hexarena {

struct Binding;

/// A number in an engine's settings that a tournament of the format `tune` varies.
struct TunedParameter {
    std::string name;
    double min = 0;
    double max = 1;
    double start = 0.5;
    bool integer = false;
    bool log = false; ///< Equal ratios, and not equal differences, are equally far apart.

    /// Where a value lies in the range, from 0 at `min` to 1 at `max`.
    double place_of(double value) const;

    /// The value at a place, rounded to about a thousandth of the range. A whole number is rounded
    /// up if its fraction and `rounding` make at least 1.
    double value_at(double place, double rounding = 0.5) const;

    bool operator==(const TunedParameter&) const = default;
};

std::vector<double> starting_values(const std::vector<TunedParameter>& parameters);

/// A value as an engine is given it: in decimals, with no exponent and no needless digit.
std::string parameter_text(double value);

/// Each parameter's name with its value.
Facts named_values(const std::vector<TunedParameter>& parameters,
                   const std::vector<double>& values);

/// The list `parameters` of a tournament file.
Binding as_parameters(std::vector<TunedParameter>& parameters);

} // namespace hexarena
