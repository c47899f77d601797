#pragma once

#include "lib/schedule/match_score.hpp"
#include "lib/schedule/schedule.hpp"

namespace hexarena {

struct RoundMatch {
    MatchScore score;
    std::optional<PlayerId> winner; ///< Nobody while it goes on, and for a tie.
};

/// A Swiss or knockout round, a league's main stage or playoff, or an adaptive batch.
struct Round {
    int number = 1;
    std::vector<RoundMatch> matches;
    std::vector<PlayerId> byes;
};

/// The rounds that are paired, without the matches that have lost their place in the tournament.
std::vector<Round> list_rounds(const Schedule& schedule, TournamentFormat format);

} // namespace hexarena
