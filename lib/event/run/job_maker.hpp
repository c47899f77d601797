#pragma once

#include <map>
#include <string>

#include "lib/engines/entrants/enrolment.hpp"
#include "lib/event/config/opening_book.hpp"

namespace hexarena {

/// Turns a place in the schedule into a job. The opening and the seed follow from the game's
/// identity and the tournament's seed alone, so they do not depend on when or where it is played.
struct JobMaker {
    const TournamentConfig& config;
    const OpeningBook& openings;
    const std::map<PlayerId, Contestant>& contestants;
    const Schedule& schedule;

    /// Whether both players are contestants and the format has their values, which `make` needs.
    bool can_make(Fixture fixture) const;
    GameJob make(GameId game, Fixture fixture) const;

    /// For the description of a fault: ", with c=0.71" for a player in a role, and otherwise
    /// nothing.
    std::string describe_values(Fixture fixture, PlayerId player) const;
};

} // namespace hexarena
