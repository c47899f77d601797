#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "lib/ratings/lists/rating_list.hpp"
#include "lib/ratings/lists/result_set.hpp"

namespace hexarena {

/// A player's lead over one opponent, and their games against each other.
struct HeadToHead {
    std::string opponent;
    std::optional<Estimate> lead; ///< Estimated from all games; unset if no games connect the two.
    std::int64_t games = 0;       ///< Between the two.
    double wins = 0;
};

struct Comparison {
    std::string player;
    std::vector<HeadToHead> opponents;
    std::vector<std::string> notes;
};

/// Compares `player` with each of `opponents`, or with every listed player if there are none.
/// Throws `UsageError` for an unknown name.
Comparison compare(const ResultSet& results, const RatingList& list, const std::string& player,
                   const std::vector<std::string>& opponents);

} // namespace hexarena
