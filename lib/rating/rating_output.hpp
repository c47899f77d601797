#pragma once

#include <nlohmann/json_fwd.hpp>

#include "formats/table/table.hpp"
#include "lib/rating/rating_list.hpp"

namespace hexarena {

/// The list for people, with its notes.
Table rating_table(const RatingList& list);

/// The list for programs: the shape that docs/ratings.md promises.
nlohmann::ordered_json rating_json(const RatingList& list);

/// The `players` of that shape.
nlohmann::ordered_json players_json(const std::vector<ListedPlayer>& players);

} // namespace hexarena
