#pragma once

#include <optional>
#include <vector>

#include "lib/event/schedule/format_settings.hpp"
#include "lib/event/schedule/ledger.hpp"
#include "lib/event/schedule/match_score.hpp"
#include "lib/event/schedule/schedule.hpp"

namespace hexarena {

struct RoundMatch {
    MatchScore score;
    std::optional<PlayerId> winner; ///< Nothing if the match is unfinished or tied.
};

/// A Swiss or knockout round, a league's main stage or playoff, or an adaptive batch.
struct Round {
    int number = 1;
    std::vector<RoundMatch> matches;
    std::vector<PlayerId> byes;
};

/// Returns the rounds paired so far, in order, leaving out matches that were dropped from the plan.
std::vector<Round> list_rounds(const Schedule& schedule, TournamentFormat format);

} // namespace hexarena
