#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "formats/source/fullest_copies.hpp"
#include "formats/source/input.hpp"
#include "formats/source/site_dates.hpp"
#include "formats/source/source_options.hpp"
#include "formats/source/source_summary.hpp"
#include "lib/base/core/error.hpp"

namespace hexarena {

class Corrections;
class PartialCopies;
class StrongPlayers;

/// A game and where it came from. Valid only during the call that receives it.
struct SourceGame {
    GameRecord& record; ///< May be moved from.
    const std::string& file;
    std::int64_t number = 0;  ///< Counted from 1 in its file.
    const ParsedGame& parsed; ///< Its position in the file, its SGF tree and its findings.
    /// The folder or archive among the sources in which the file was found, or else empty.
    std::string_view found_in;
};

/// Turns sources into one stream of validated, selected games, in order.
class SourceReader {
public:
    using GameVisitor = std::function<void(const SourceGame&)>;

    /// A reader of further formats, which is offered each input first. It returns false, and
    /// consumes nothing, for a format that is not its own. Otherwise it reads the input, and uses
    /// `admit`, `reject` and `report`.
    using OtherReader = std::function<bool(Input&)>;

    /// Throws `UsageError` for invalid options and for a source that does not exist.
    SourceReader(SourceOptions options, DiagnosticSink sink);

    /// Calls `visit` for each selected game. A bad game or file is reported and left out, and
    /// reading continues. For corrections, `unique` and `least_rating` the sources are read more
    /// than once, and pipes from a temporary copy.
    void read(const GameVisitor& visit, const OtherReader& other = {});

    /// Makes `read` return after the game that is being visited.
    void stop() { stopping_ = true; }

    /// Makes `read` pass on the valid games of our tournaments as they are. The caller is to use
    /// `apply_aliases` and `admit`, once it knows which record of each game counts.
    void pass_stored_games() { passes_stored_games_ = true; }

    /// Makes `read` pass on every copy of a record, for a caller that removes duplicates itself.
    /// Under `unique`, copies still gain each other's names and labels.
    void pass_repeats() { passes_repeats_ = true; }

    /// Renames the players that have an alias, as `NAME@HASH` or by their name alone. An alias says
    /// who a player is, so it removes the hash of the program. `read` has done that to the games
    /// that it passes on.
    void apply_aliases(GameRecord& record);
    const std::set<std::string>& used_aliases() const { return used_aliases_; }

    /// Warns of each alias that has renamed nobody. `read` does so, unless it passes stored games.
    void report_unused_aliases();

    /// Applies the selection to a valid game and counts it. Returns whether it is wanted.
    bool admit(const GameRecord& record);

    /// Reports the error for which a game is left out, and counts the game.
    void reject(const Diagnostic& error);

    /// Counts a diagnostic and passes it to the sink.
    void report(const Diagnostic& diagnostic);

    /// The calendar by which Little Golem's games were selected, if they were.
    const std::optional<SiteCalendar>& site_calendar() const { return site_dates_.calendar(); }

    const SourceOptions& options() const { return options_; }
    const SourceSummary& summary() const { return summary_; }

private:
    /// Is shown each game of Hex, selected or not, by the silent copy of a reader.
    using Look = std::function<void(SourceReader& copy, const SourceGame&)>;

    void look_ahead(Look look) const;
    void match_corrections();
    void find_copies();
    bool skip_sheet(Input& input);
    void amend(const Input& input, std::int64_t number, ParsedGame& game);
    bool is_passed_on(const ParsedGame& game) const;
    void read_each_source(const GameVisitor& visit, const OtherReader& other);
    void read_input(Input& input, const GameVisitor& visit);
    void read_database(const Input& input, const GameVisitor& visit);
    void take(const Input& input, std::int64_t number, ParsedGame& game, const GameVisitor& visit);
    void skip_input(const Input& input, std::string_view why);
    bool is_selected(const GameRecord& record);
    bool is_wanted(const GameRecord& record, const ParsedGame* game);

    SourceOptions options_;
    DiagnosticSink sink_;
    SourceSummary summary_;
    bool stopping_ = false;
    bool passes_stored_games_ = false;
    bool passes_repeats_ = false;
    std::set<std::string> used_aliases_;
    std::string_view source_; ///< The one that is being read.
    Look look_;

    // Each is null unless the options need it.
    std::shared_ptr<Corrections> corrections_;
    std::shared_ptr<const StrongPlayers> strong_players_;
    std::shared_ptr<const PartialCopies> partial_copies_;
    std::shared_ptr<FullestCopies> copies_;
    SiteDates site_dates_;
};

} // namespace hexarena
