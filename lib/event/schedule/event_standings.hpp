#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lib/event/schedule/schedule.hpp"

namespace hexarena {

/// A player's place among those that were made from one entry, by which a report plots strength.
struct SeriesPlace {
    std::string
        series;   ///< The entry's name with its placeholders. Empty for a player in no series.
    Facts values; ///< What stood for each placeholder.
};

/// One version of a player. A new one is stored whenever any of this changes.
struct PlayerVersion {
    /// What must not change unnoticed: `command`, `sha256`, `time` and the like.
    Facts identity;
    std::string program; ///< The resolved path.
    std::string engine_name;
    std::string engine_version;
    std::string dialect;
    /// The further files that it reads, each on a line as "HASH NAME", and those that it writes as
    /// "- NAME". Nothing in a database from before they were recorded.
    std::optional<std::string> inputs;

    static constexpr std::string_view written_mark = "-";
};

/// A player's part in a course. It may change from run to run, since it changes no game.
struct CourseRole {
    std::optional<Reference> reference; ///< Set for one of the staff's engines.
    std::string number;                 ///< A student's.
};

struct StoredPlayer {
    std::string name;
    PlayerVersion version; ///< The one in force.
    SeriesPlace place;
    CourseRole course;
    /// Equal for students who handed in the same files, under whatever names. Empty for others.
    std::string files_hash;

    /// Whether it plays elsewhere, so that its games are only entered.
    bool is_external() const { return !fact_named("external", version.identity).empty(); }
};

/// How an event stands, as far as its players and its schedule tell.
struct EventStandings {
    EventStandings() = default;
    /// The schedule's `replan` must have been called.
    EventStandings(const Schedule& schedule, std::vector<StoredPlayer> all_players);

    std::vector<StoredPlayer> players; ///< By `PlayerId`.
    Ledger ledger;
    AnyFormat format; ///< With all that it has found in planning.
    int games_played = 0;
    int games_left = 0; ///< The format's `game_count` says how certain it is.
    std::vector<Standing> standings;
    std::vector<Round> rounds;
    /// The players in first place, other than annulled ones. Empty until the event is complete.
    std::vector<PlayerId> champions;
    NoChampion why_no_champion{}; ///< If the event is complete and has none.

    bool is_complete() const { return games_left == 0; }
    bool is_open_ended() const { return format->game_count() >= GameCount::capped; }
    int undecided() const;
    /// Whether any ranked player has points that are left out of the ranking.
    bool has_points_that_decide_nothing() const;

    /// The player at a place of the line-up.
    const StoredPlayer& entrant(std::size_t place) const {
        return players[ledger.lineup.at(place)];
    }
    /// The name of a player, followed by "(withdrawn)" or "(annulled)" if that applies.
    std::string shown_name(PlayerId player) const;
    /// The name of the earliest round that has games left.
    std::string current_round() const;

    ListedMatch listed(const RoundMatch& match, Field round) const;
    /// The matches and byes of all rounds after the first `skipped`, which are numbered from 1.
    RoundsLayout listed_rounds(std::string title, std::string heading, int skipped = 0) const;
};

} // namespace hexarena
