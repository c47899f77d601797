#pragma once

// Other names of players. The parsers throw `UsageError` for invalid text.

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

namespace hexarena {

/// Maps a name to the name to use instead, which itself has no alias.
using Aliases = std::map<std::string, std::string, std::less<>>;

/// Adds `OLD=NEW`, split at ` = ` if that occurs and otherwise at the first `=`. Chains of aliases
/// are followed to their end. A cycle is an error, and so are two new names for one old name.
void add_alias(Aliases& aliases, std::string_view text);

/// Adds each line of a file that is neither blank nor a `#` comment.
void read_aliases(Aliases& aliases, const std::filesystem::path& path);

/// The name to use for `name`: its alias, or else its `normal_name`.
std::string resolve_alias(const Aliases& aliases, std::string_view name);

} // namespace hexarena
