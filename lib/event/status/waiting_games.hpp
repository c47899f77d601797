#pragma once

#include <map>
#include <string>
#include <vector>

#include "lib/event/status/status.hpp"

namespace hexarena {

/// The games that cannot be played until a suspended engine is repaired or withdrawn.
struct WaitingGames {
    PlayerId player = 0;
    std::string cause;
    int games = 0;
    std::map<PlayerId, int> by_opponent;
};

/// One entry for each suspended engine that has games left.
std::vector<WaitingGames> find_waiting_games(const TournamentStatus& status);

/// Sentences on those games and on how to continue. Empty if no game waits.
std::vector<std::string> describe_waiting_games(const TournamentStatus& status);

} // namespace hexarena
