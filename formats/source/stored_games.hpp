#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "lib/base/messages/diagnostic.hpp"
#include "lib/game/record/edits.hpp"
#include "lib/game/record/game_record.hpp"
#include "lib/ratings/lists/program_names.hpp"
#include "lib/ratings/lists/result_set.hpp"

namespace hexarena {

/// One file's record of a game of one of our tournaments.
struct StoredCopy {
    GameRecord record;
    std::string file;
    bool is_whole = false; ///< It is not a row of results.
    bool is_from_database = false;
};

/// Gathers the games of our tournaments from databases and their exports, and keeps one record of
/// each, whatever the order of the files.
///
/// The latest revision of a game counts. Among equals a database comes first, and then the record
/// that says most. Records with one number and different moves come from copies of a database that
/// went on separately, and are different games. So are records with other players, unless those
/// were renamed.
class StoredGames {
public:
    /// With `keeps_repeats` every record counts. Contradictions go to `report`.
    StoredGames(bool keeps_repeats, DiagnosticSink report)
        : keeps_repeats_(keeps_repeats), report_(std::move(report)) {}

    void add(StoredCopy copy);

    /// Notes that a database has set the game aside, so that earlier revisions do not count.
    void set_aside(const Origin& game);

    /// Decides which records count, and returns who plays in them. Call it once, after the last
    /// `add`.
    std::set<ProgramEntry> settle();

    /// Drops each game that was entered into a tournament if its original is here too, or among the
    /// `others`, whose players have their `aliases`.
    void drop_entered_copies(const ResultSet& others, const Aliases& aliases);

    /// Then passes those records on: tournament by tournament in the order in which they were first
    /// met, and each in the order of its numbers.
    void release(const std::function<void(StoredCopy&)>& take);

    // Records that do not count. Each is under one heading.
    std::int64_t repeated() const { return repeated_; }
    std::int64_t outdated() const { return outdated_; }
    /// Games whose exports disagree on the winner, with no database to decide.
    std::int64_t disputed() const { return disputed_; }

private:
    /// The best of the records that agree on a game's moves, players and winner.
    struct Candidate {
        StoredCopy copy;
        int records = 1;
    };

    /// All that is known of one number of one tournament.
    struct Slot {
        int revision = 0; ///< The latest.
        std::vector<Candidate> candidates;
    };

    Slot& slot_of(const Origin& game);
    void settle_slot(Slot& slot);
    bool may_have_same_players(const StoredCopy& one, const StoredCopy& another) const;
    void report(const StoredCopy& copy, Severity severity, const std::string& message) const;

    bool keeps_repeats_;
    DiagnosticSink report_;
    std::map<std::string, std::size_t> places_;
    std::vector<std::map<std::int64_t, Slot>> tournaments_;
    /// Each export, with each tournament and player that it has.
    std::set<std::tuple<std::string, std::string, std::string>, std::less<>> exported_names_;
    std::int64_t repeated_ = 0;
    std::int64_t outdated_ = 0;
    std::int64_t disputed_ = 0;
};

} // namespace hexarena
