#pragma once

// Which model suits a set of results, and the times that the history model needs.

#include <vector>

#include "lib/ratings/lists/calendar.hpp"
#include "lib/ratings/lists/rating_list.hpp"
#include "lib/ratings/lists/result_set.hpp"

namespace hexarena {

struct ModelChoice {
    RatingModel model = RatingModel::constant; ///< Never `automatic`.
    ModelReason reason = ModelReason::named;
};

/// The model that the options name, or that one of them needs. Otherwise it is the history model
/// for people's games that span over a year, and the static one for all others.
ModelChoice choose_model(const ResultSet& results, const GameTimes& times,
                         const RatingOptions& options);

/// Takes the time from the few games whose dates are far from all the others, as mistyped years
/// are, and returns those dates in order.
std::vector<Day> drop_stray_dates(GameTimes& times);

/// The years from the first game to the last, or 0 unless most games have a time.
double years_spanned(const GameTimes& times);

/// Gives each game that has no time the middle of the period in which both its players played, or
/// of the gap between their periods. If neither has a dated game, it gets the median day of all.
/// The order of the games does not matter. Throws `UsageError` if there are games and none has a
/// time.
GameTimes with_undated_placed(const ResultSet& results, GameTimes times);

} // namespace hexarena
