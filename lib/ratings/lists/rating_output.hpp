#pragma once

#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "formats/table/table.hpp"
#include "lib/ratings/lists/rating_list.hpp"

namespace hexarena {

/// The rating list as a table for people, with its notes.
Table rating_table(const RatingList& list);

/// The rating list as JSON. docs/ratings.md describes the keys.
nlohmann::ordered_json rating_json(const RatingList& list);

/// The `players` array of that JSON.
nlohmann::ordered_json players_json(const std::vector<ListedPlayer>& players);

} // namespace hexarena
