#pragma once

// Where games that were played elsewhere belong in a schedule.

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "lib/event/formats/format.hpp"

namespace hexarena {

/// What decides the place of a game that was played elsewhere.
struct EnteredGame {
    PerSeat<PlayerId> players;
    std::optional<Seat> winner;
    bool is_forfeit = false;
    // As its record gives them.
    std::string date;
    std::string round;
    std::string name;
    std::optional<Fixture> place; ///< Nothing for a game that is only now being entered.
};

/// What is not to be disturbed.
struct KeptPlaces {
    /// Games that the organiser has set aside. An entered game stays in such a place, and an empty
    /// one takes only a game that is now being entered.
    std::set<Fixture> replayed;
    std::set<int> begun_matches; ///< They have a game in progress, and so keep their openers.
};

struct EnteredPlaces {
    std::vector<Fixture> places; ///< One for each game.
    /// Matches in which the other player now opens. Their earlier places are now numbered `n ^ 1`.
    std::set<int> turned_matches;
};

/// Gives each game a place with the same players in the same seats, and makes `ledger` agree.
/// `games` are all entered games in the order of their entry, and `ledger` has those with a place.
/// `format` must not have made a plan yet.
///
/// Games with the same seats are taken by date, round and name where all of them give one, and
/// otherwise in the order of entry. Further rounds are paired as games are placed, and what is left
/// over becomes extra games. If the format `moves_entered_games`, the earlier games are placed anew
/// too, so that the outcome does not depend on what was entered or decided first.
EnteredPlaces place_entered_games(const std::vector<EnteredGame>& games, const KeptPlaces& kept,
                                  const AnyFormat& format, Ledger& ledger);

} // namespace hexarena
