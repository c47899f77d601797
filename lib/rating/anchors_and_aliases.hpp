#pragma once

// Anchors and aliases as users write them. Faults throw `UsageError`.

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

#include "lib/rating/result_set.hpp"
#include "lib/stats/fit.hpp"

namespace hexarena {

/// `NAME=ELO` or `NAME=ELO:SE`. The name may hold `=` itself.
std::pair<std::string, Estimate> parse_anchor(std::string_view text);

/// Adds `OLD=NEW`, split at ` = ` if that occurs and else at the first `=`. Chains of aliases are
/// followed to their end; a circle of them, and two new names for one old, are faults.
void add_alias(Aliases& aliases, std::string_view text);

/// Adds each line of a file that is neither blank nor a `#` comment.
void read_aliases(Aliases& aliases, const std::filesystem::path& path);

} // namespace hexarena
