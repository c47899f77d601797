#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "lib/rating/result_set.hpp"
#include "lib/stats/fit.hpp"

namespace hexarena {

struct RatingOptions {
    FitOptions fit; ///< Its anchors are replaced by those named below.
    std::vector<std::pair<std::string, Estimate>> anchors;
    std::int64_t least_games = 0; ///< Players with fewer games are rated but not listed.
};

/// One line of a rating list.
struct ListedPlayer {
    int number = 0; ///< In the `ResultSet` and the `Fit`.
    std::string name;
    int rank = 0; ///< From 1 in each group.
    Rating rating;
    std::int64_t games = 0;
    double wins = 0; ///< A draw counts as half.
    bool is_anchor = false;
    std::optional<double> superiority; ///< Over the next listed player of the group.
    bool is_cut_off = false;           ///< There are anchors, and no chain of games leads to one.
};

/// The ratings, with the facts that the notes on them need.
struct RatingList {
    RatingOptions options;
    Fit fit;
    std::vector<std::string> names;    ///< Of all players, by number.
    std::vector<ListedPlayer> players; ///< Group by group, best first.
    std::int64_t games = 0;
    std::int64_t pairs = 0; ///< The opening pairs that the errors allow for.
    std::map<LeftOut, std::int64_t> left_out;
    std::vector<std::string> unused_aliases;
    std::int64_t repeats = 0; ///< Games with the seats and the moves of an earlier one.
    std::int64_t copies = 0;  ///< The repeats that add no evidence, and so are left out of the fit.
};

/// The lines of the players who are to be shown, group by group and best first.
std::vector<ListedPlayer> list_players(const std::vector<std::string>& names, const Tally& tally,
                                       const Fit& fit, const FitOptions& options,
                                       const std::function<bool(const ListedPlayer&)>& is_shown);

/// Rates the results, of which there may be none. Throws `UsageError` for options that cannot
/// apply, such as an anchor that matches nobody.
RatingList rate(const ResultSet& results, const RatingOptions& options = {});

} // namespace hexarena
