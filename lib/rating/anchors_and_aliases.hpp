#pragma once

// Parsers for anchors and aliases as users write them. Each throws `UsageError` for invalid text.

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

#include "lib/rating/result_set.hpp"
#include "lib/stats/fit.hpp"

namespace hexarena {

/// Parses `NAME=ELO` or `NAME=ELO:SE`. The name may itself contain `=`.
std::pair<std::string, Estimate> parse_anchor(std::string_view text);

/// Adds `OLD=NEW`, split at ` = ` if that occurs and otherwise at the first `=`. Chains of aliases
/// are followed to their end. A cycle is an error, and so are two new names for one old name.
void add_alias(Aliases& aliases, std::string_view text);

/// Adds each line of a file that is neither blank nor a `#` comment.
void read_aliases(Aliases& aliases, const std::filesystem::path& path);

} // namespace hexarena
