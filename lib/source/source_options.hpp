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
    std::vector<std::string> players; ///< Whole names, with the wildcards `*` and `?`.
    std::optional<BoardSize> size;
    std::vector<std::string> events; ///< Parts of the event's name.
    /// YYYY, YYYY-MM or YYYY-MM-DD, both inclusive. An undated game meets neither.
    std::string since;
    std::string until;
    /// `first`, `second`, `decided`, `unfinished`, or a reason such as `resignation`.
    std::vector<std::string> results;
    std::size_t least_moves = 0;
    /// Leaves out a record that has already been read; see `identity_of`.
    bool unique = false;

    /// Throws `UsageError` for an invalid date or an unknown result.
    void validate() const;

    /// Whether the game meets all conditions except `unique`.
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
    /// Makes producers' known departures from the specification, and repaired faults, errors.
    bool strict = false;
    /// Also passes on records that have a `setup`, which `Game` cannot replay.
    bool keep_positions = false;
    /// Also passes on records with errors, whose moves may be illegal.
    bool keep_invalid = false;
    /// Tells the code that prints diagnostics to print every one, instead of counting repeats.
    bool all_findings = false;

    /// Receives a notice when the reader has to wait for a database.
    NoticeSink notify;

    /// The sources are tournament databases, and only SQLite may open them. A process that has one
    /// open must set this; see `Database`.
    bool are_databases = false;
};

} // namespace hexarena
