#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "lib/rating/rating_list.hpp"

namespace hexarena {

/// With neither a period nor a number of games, the shortest period that makes at most two dozen
/// steps; or twenty steps of games, if the dates cannot make two.
struct HistoryOptions {
    std::optional<Period> period;
    std::int64_t games_per_step = 0; ///< In the order of the sources.
    int window = 0; ///< How many periods or steps each rating looks back over; 0 for all.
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
RatingHistory rating_history(const ResultSet& results, const RatingList& overall,
                             const HistoryOptions& options, ErrorMethod errors);

} // namespace hexarena
