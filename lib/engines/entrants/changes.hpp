#pragma once

#include <string>
#include <vector>

#include "lib/base/settings/placeholders.hpp"

namespace hexarena {

/// A setting that is no longer as it was stored.
struct Change {
    std::string setting;
    std::string how;    ///< As in "was 11x11, is 13x13".
    std::string engine; ///< The name of the engine whose setting it is, if it is not a rule.
};

/// As in `engine "a": time: was 1, is 2`.
std::string to_string(const Change& change);

/// Lists changes for a message, each on an indented line that begins with a line break.
std::string indented_list(const std::vector<Change>& changes);

/// One change for each key that differs.
std::vector<Change> changed_facts(const Facts& before, const Facts& now);

} // namespace hexarena
