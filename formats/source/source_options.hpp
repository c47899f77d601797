#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "formats/games/parsed_game.hpp"
#include "formats/source/input.hpp"
#include "lib/base/messages/diagnostic.hpp"
#include "lib/game/record/edits.hpp"
#include "lib/game/record/game_record.hpp"

namespace hexarena {

struct CorrectionSheet;
struct RatingOptions;

/// Which games are wanted. A game must meet every condition that is set, and any one entry of a
/// list. Names are compared as `folded`, and events without regard to ASCII case.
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
    /// Keeps one copy of each record, with what all say; see `PartialCopies` and `FullestCopies`.
    bool unique = false;
    /// A game that meets any entry of these is left out. They are written as `players` and
    /// `events`.
    std::vector<std::string> not_players;
    std::vector<std::string> not_events;
    /// The moves of each wanted position, which a game may reach in any order and either rotation.
    std::vector<std::vector<Move>> positions;
    /// The Elo that both players need; see `StrongPlayers`.
    std::optional<double> least_rating;

    /// Throws `UsageError` for an invalid date or position, or an unknown result.
    void validate() const;

    /// Whether the game meets all conditions except `unique` and `least_rating`.
    bool matches(const GameRecord& record) const { return matches(record, record.date); }

    /// The same, with `date` in place of the record's own.
    bool matches(const GameRecord& record, std::string_view date) const;

    bool limits_dates() const { return !since.empty() || !until.empty(); }
};

/// What to read, and how.
struct SourceOptions {
    /// Files, folders, archives, databases, board URLs and `-`.
    std::vector<std::string> sources;
    Selection selection;
    /// Overrides whatever the files say about their charset.
    std::string encoding;
    /// As in `ReadOptions`, unless the selection has a size.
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

    /// Players are renamed by these before anything else looks at their games.
    Aliases aliases;
    /// As in `ReadOptions`.
    std::optional<SwapForm> read_swap;
    std::optional<FirstRow> read_first_row;
    CellNotation read_cells = CellNotation::names;
    bool assumes_hex = false;
    bool are_openings = false;

    /// Only the diagnostics and the summary are wanted. The visitor may then miss games that have
    /// no findings, which a second core helps to check in large files.
    bool only_counts = false;

    /// As in `ReadOptions`.
    std::optional<GameLine> line;
    DateOrder date_order = DateOrder::unknown;

    /// The new names of the aliases as they were written. One that has an alias in its turn is a
    /// link in a chain, and need not be any player's.
    std::set<std::string> new_names;

    /// If set, this is called often, as for each game, selected or not. It may throw to end the
    /// work.
    std::function<void()> checkpoint;

    TableChoices table; ///< For tables of results without moves.

    /// Games are corrected by these even before their players are renamed.
    std::vector<std::shared_ptr<const CorrectionSheet>> corrections;

    /// How players are rated for `Selection::least_rating`, if not by the defaults.
    std::shared_ptr<const RatingOptions> rating;

    /// Where pipes are kept if the sources are read more than once. The reader makes it.
    std::shared_ptr<PipeCopies> pipe_copies;

    /// Adds a sheet to `corrections`. The file is in `encoding` unless it is Unicode. Throws
    /// `UsageError`, naming the line.
    void read_corrections(const std::filesystem::path& path);

    /// Adds `OLD=NEW` to `aliases`.
    void take_alias(std::string_view text);

    /// Takes each line of a file that is not blank as an alias, without its comment. The file is in
    /// `encoding` unless it is Unicode. Throws `UsageError`, naming the line.
    void read_aliases(const std::filesystem::path& path);

    /// How each file is to be read. The caller adds `report` and `counter`.
    ReadOptions read_options() const;

    /// The selection, with the new name in place of each that has an alias.
    Selection selection_after_aliases() const;
};

} // namespace hexarena
