#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "lib/ratings/stats/fit.hpp"

namespace hexarena {

/// Parses `NAME=ELO` or `NAME=ELO:SE`. The name may itself contain `=`. Throws `UsageError` for
/// other text.
std::pair<std::string, Estimate> parse_anchor(std::string_view text);

} // namespace hexarena
