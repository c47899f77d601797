#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "lib/game/record/game_record.hpp"
#include "lib/ratings/stats/proportion.hpp"

namespace hexarena {

/// A decided game of the player who is being studied.
struct OwnGame {
    GameRecord record;
    Seat seat = Seat::first;
    std::int64_t number = 0; ///< Among all the games that were selected, from 1.

    bool is_won() const { return record.winner() == seat; }
    const std::string& opponent() const { return record.players[other(seat)]; }
};

/// The player's score in one group of its games.
struct GroupScore {
    std::string name;
    Proportion wins;
    double expected_share = 0; ///< From all its games with the same opponents and seats.
    double p_value = 1;
    bool stands_out = false;
};

/// The games, grouped in one way.
struct ScoreBreakdown {
    std::string by; ///< `seat`, `swap`, `opening`, `opponent` or `length`.
    std::vector<GroupScore> groups;
};

/// Groups the games in five ways. If the player has no particular weakness or strength, the chance
/// that any group at all stands out is below 5%.
std::vector<ScoreBreakdown> break_down_score(std::span<const OwnGame> games);

} // namespace hexarena
