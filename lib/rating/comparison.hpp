#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lib/rating/rating_list.hpp"

namespace hexarena {

/// One player set against another.
struct HeadToHead {
    std::string opponent;
    std::optional<Estimate> lead; ///< From the whole pool; nothing across groups.
    std::int64_t games = 0;       ///< Between the two.
    double wins = 0;
};

struct Comparison {
    std::string player;
    std::vector<HeadToHead> opponents;
    std::vector<std::string> notes;
};

/// Without `opponents`, compares with every listed player. Throws `UsageError` for an unknown name.
Comparison compare(const ResultSet& results, const RatingList& list, const std::string& player,
                   const std::vector<std::string>& opponents);

} // namespace hexarena
