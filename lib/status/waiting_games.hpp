#pragma once

#include <map>
#include <string>
#include <vector>

#include "lib/status/status.hpp"

namespace hexarena {

/// The games that cannot be played until a suspended engine is mended or withdrawn.
struct WaitingGames {
    PlayerId player = 0;
    std::string cause;
    int games = 0;
    std::map<PlayerId, int> by_opponent;
};

std::vector<WaitingGames> find_waiting_games(const TournamentStatus& status);

/// Sentences on those games and on the ways out. Empty if none wait.
std::vector<std::string> describe_waiting_games(const TournamentStatus& status);

} // namespace hexarena
