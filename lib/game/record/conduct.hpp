#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "lib/game/record/game_record.hpp"

namespace hexarena {

/// What `Conduct` needs of a game. A database keeps this much beside the moves.
struct GameSummary {
    Rules rules;
    std::optional<Result> result;
    int opening_length = 0;
    int length = 0;
    std::optional<bool> swapped; ///< See `swap_decision`.
    PerSeat<double> seconds;     ///< The thinking time of each seat, or 0 if it is unknown.
};

GameSummary summarise(const GameRecord& record);

/// A player's faults, use of time and swaps, over all games, whether or not they are rated and
/// wherever they were played.
struct Conduct {
    std::map<Reason, int> faults; ///< Games lost, by kind of fault.
    int swap_chances = 0;
    int swaps = 0;
    int timed_games = 0;    ///< Those whose thinking times are known.
    std::int64_t moves = 0; ///< The player's moves after the opening, in those games.
    double seconds = 0;

    /// Counts a game in which the player had this seat.
    void add(const GameSummary& game, Seat seat);

    int time_losses() const { return faults.contains(Reason::time) ? faults.at(Reason::time) : 0; }
};

} // namespace hexarena
