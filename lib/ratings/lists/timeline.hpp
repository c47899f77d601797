#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "lib/ratings/lists/calendar.hpp"

namespace hexarena {

/// The steps of a rating history.
struct Timeline {
    static constexpr int undated = std::numeric_limits<int>::max();

    struct Step {
        int number = 0; ///< Consecutive periods have consecutive numbers.
        std::string label;
        std::vector<std::size_t> games;
    };

    std::string unit;         ///< A period's name, or `games`.
    std::vector<Step> steps;  ///< In order. Each has a game.
    std::vector<int> step_of; ///< The number of each game's step, or `undated`.

    bool counts_games() const { return unit == "games"; }
};

/// A step for each period with a game. Throws `UsageError` if no game has a time.
Timeline dated_timeline(const GameTimes& times, Period period);

/// Steps of so many games or, for 0, about 20 equal steps. They count the games in the order of
/// time if `is_by_time`, and otherwise in the order of the sources.
Timeline counted_timeline(const GameTimes& times, std::int64_t games_per_step, bool is_by_time);

/// The shortest period that makes at most 24 steps of the games' days, or else a year. Nothing if
/// too few of them have different dates.
std::optional<Period> automatic_period(const std::vector<Day>& games);

} // namespace hexarena
