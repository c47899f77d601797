#pragma once

// Divides games into the steps of a rating history.

#include <limits>
#include <map>
#include <string>
#include <vector>

#include "lib/ratings/lists/game_times.hpp"
#include "lib/ratings/lists/history.hpp"

namespace hexarena {

/// The number of the step in which each game falls, and what each step is called.
struct Timeline {
    static constexpr int undated = std::numeric_limits<int>::max();

    std::string unit;
    std::vector<int> step_of;
    std::map<int, std::string> labels;
};

/// The shortest period that makes at most 24 steps of the games' days, or else a year. Nothing if
/// too few of them have different dates.
std::optional<Period> automatic_period(const std::vector<Day>& games);

/// Steps of so many games count them in the order of time if `is_by_time`, and otherwise in the
/// order of the sources. Throws `UsageError` for a period if no game has a time.
Timeline timeline_of(const GameTimes& times, const HistoryOptions& options, bool is_by_time);

} // namespace hexarena
