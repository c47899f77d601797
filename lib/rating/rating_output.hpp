#pragma once

#include <iosfwd>

#include <nlohmann/json_fwd.hpp>

#include "formats/table/output_format.hpp"
#include "formats/table/table.hpp"
#include "lib/rating/rating_list.hpp"

namespace hexarena {

/// The list for people, with its notes.
Table rating_table(const RatingList& list);

/// The list for programs: the shape that docs/ratings.md promises.
nlohmann::ordered_json rating_json(const RatingList& list);

/// The `players` of that shape.
nlohmann::ordered_json players_json(const std::vector<ListedPlayer>& players);

/// A number for JSON, rounded to so many decimals. A whole one has no point.
nlohmann::ordered_json json_number(double number, int decimals);

/// The list in any format. Only CSV, which has no place for the notes, writes to `remarks`.
void write_ratings(const RatingList& list, OutputFormat format, std::ostream& results,
                   std::ostream& remarks);

} // namespace hexarena
