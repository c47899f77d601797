#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "lib/ratings/lists/rating_list.hpp"
#include "lib/ratings/lists/result_set.hpp"

namespace hexarena {

/// How a history is divided into steps. With neither a period nor a number of games, it uses the
/// shortest period that gives at most 24 steps, or 20 equal steps of games if too few games have
/// different dates.
struct HistoryOptions {
    std::optional<Period> period;
    std::int64_t games_per_step = 0; ///< Steps by this many games, in the order of the sources.
    int window = 0; ///< How many periods or steps each rating looks back over; 0 for all.
    /// Called before each step is fitted. It may throw to abandon the work.
    std::function<void()> on_progress;
    std::optional<int> only_player; ///< Leaves out the steps in which this player did not play.
};

/// The ratings at the end of one period.
struct HistoryStep {
    std::string label;
    std::int64_t games = 0;            ///< Played in this step.
    std::vector<ListedPlayer> players; ///< With their games in the window.
};

struct RatingHistory {
    std::string unit; ///< A period's name, or `games`.
    std::vector<HistoryStep> steps;
    std::vector<std::string> notes;
};

/// Fits the games up to each step afresh, with the options of `overall`, which is the list of all
/// the results. So that newcomers do not shift the scale, a group without an anchor gets the mean
/// that its players have in `overall`. Throws `UsageError` for a period if no game has a date.
/// Under the history model nothing is fitted: the steps show the monthly ratings of `overall`.
RatingHistory rating_history(const ResultSet& results, const RatingList& overall,
                             const HistoryOptions& options, ErrorMethod errors);

/// The shortest period that makes at most 24 steps of the games' days, or else a year. Nothing if
/// too few of them have different dates.
std::optional<Period> automatic_period(const std::vector<Day>& games);

} // namespace hexarena
