#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lib/messages/diagnostic.hpp"
#include "lib/record/game_record.hpp"

namespace hexarena {

/// Which games are wanted. A game must meet every condition that is set, and any one entry of a
/// list. Text is compared without regard to ASCII case.
struct Selection {
    std::vector<std::string> players; ///< Whole names, in which `*` and `?` are wild.
    std::optional<BoardSize> size;
    std::vector<std::string> events; ///< Parts of the event's name.
    /// YYYY, YYYY-MM or YYYY-MM-DD, both inclusive. An undated game meets neither.
    std::string since;
    std::string until;
    /// `first`, `second`, `decided`, `unfinished`, or a reason such as `resignation`.
    std::vector<std::string> results;
    std::size_t least_moves = 0;
    /// Leaves out a record that was met before; see `identity_of`.
    bool unique = false;

    /// Throws `UsageError` for a date or a result that means nothing.
    void validate() const;

    /// Whether the game meets all conditions but `unique`.
    bool matches(const GameRecord& record) const;
};

/// What to read, and how.
struct SourceOptions {
    /// Files, folders, archives, databases, board URLs and `-`.
    std::vector<std::string> sources;
    Selection selection;
    /// Overrides whatever the files say about their charset.
    std::string encoding;
    /// The board of move lists that name none, unless the selection has a size.
    BoardSize default_size;
    /// Demands the specification: producers' habits and repairs become errors.
    bool strict = false;
    /// Also gives records that have a `setup`, which `Game` cannot replay.
    bool keep_positions = false;
    /// Also gives records with errors, whose moves may be illegal.
    bool keep_invalid = false;
    /// For whoever prints the diagnostics: do not fold repeats.
    bool all_findings = false;

    /// Is told when a database keeps the reader waiting.
    NoticeSink notify;

    /// The sources are tournament databases, and only SQLite may open them. A process that has one
    /// open must say so; see `Database`.
    bool are_databases = false;
};

} // namespace hexarena
