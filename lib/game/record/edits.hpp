#pragma once

// Changes that a user asks for in what games say: new texts, and other names for players. The
// parsers throw `UsageError` for invalid text.

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "lib/game/record/game_record.hpp"

namespace hexarena {

/// New texts for parts of a game's information. An empty text removes its part.
struct RecordEdit {
    std::optional<std::string> first;
    std::optional<std::string> second;
    std::optional<std::string> winner; ///< As for `seat_named`, under the new names.
    std::optional<std::string> date;
    std::optional<std::string> event;
    std::optional<std::string> round;
    std::optional<std::string> name;

    /// Takes `KEY=VALUE`. SGF's names, such as `EV`, are keys too. Throws `UsageError` for another
    /// key and for a date that does not exist.
    void take(std::string_view setting);

    /// Throws `Error`, and changes nothing, if the winner is neither player or the board shows
    /// otherwise. The names are then suspect too, since they may have been exchanged.
    void apply(GameRecord& record) const;

    bool operator==(const RecordEdit&) const = default;
};

struct EditKey {
    std::string_view name;
    std::string_view sgf_name; ///< In lower case; empty if it has none.
    std::optional<std::string> RecordEdit::* text;
};

inline constexpr std::array<EditKey, 7> edit_keys{{{"first", "pb", &RecordEdit::first},
                                                   {"second", "pw", &RecordEdit::second},
                                                   {"winner", "", &RecordEdit::winner},
                                                   {"date", "dt", &RecordEdit::date},
                                                   {"event", "ev", &RecordEdit::event},
                                                   {"round", "ro", &RecordEdit::round},
                                                   {"name", "gn", &RecordEdit::name}}};

/// A typed text as a record holds it: valid UTF-8 on one line, without blanks at its ends.
std::string label_from(std::string_view typed);

/// Maps a name to the name to use instead, which itself has no alias.
using Aliases = std::map<std::string, std::string, std::less<>>;

/// Adds `OLD=NEW`, split at ` = ` if that occurs and otherwise at the first `=`. Chains of aliases
/// are followed to their end. A cycle is an error, and so are two new names for one old name.
void add_alias(Aliases& aliases, std::string_view text);

/// The name to use for `name`: its alias, or else its `normal_name`.
std::string resolve_alias(const Aliases& aliases, std::string_view name);

} // namespace hexarena
