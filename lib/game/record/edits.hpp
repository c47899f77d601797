#pragma once

// Changes that a user asks for in what games say: new texts, and other names for players. The
// parsers throw `UsageError` for invalid text.

#include <map>
#include <string>
#include <string_view>

#include "lib/game/record/game_record.hpp"

namespace hexarena {

/// A new text for one part of a game's information.
struct RecordEdit {
    std::string key; ///< `event`, `date`, `round`, `name`, `first` or `second`.
    std::string text;

    void apply(GameRecord& record) const;
};

/// Parses `KEY=VALUE`, where an empty value removes the part. SGF's names, such as `EV`, are keys
/// too. Throws `UsageError` for another key and for a date that does not exist.
RecordEdit parse_record_edit(std::string_view text);

/// Maps a name to the name to use instead, which itself has no alias.
using Aliases = std::map<std::string, std::string, std::less<>>;

/// Adds `OLD=NEW`, split at ` = ` if that occurs and otherwise at the first `=`. Chains of aliases
/// are followed to their end. A cycle is an error, and so are two new names for one old name.
void add_alias(Aliases& aliases, std::string_view text);

/// The name to use for `name`: its alias, or else its `normal_name`.
std::string resolve_alias(const Aliases& aliases, std::string_view name);

} // namespace hexarena
