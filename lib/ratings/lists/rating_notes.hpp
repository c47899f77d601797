#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "formats/table/table.hpp"
#include "lib/ratings/lists/audience.hpp"
#include "lib/ratings/lists/rating_list.hpp"
#include "lib/ratings/lists/result_set.hpp"

namespace hexarena {

/// The name in JSON, such as `self-play`.
std::string_view name_of(LeftOut why);

/// A sentence on how many games were left out and why. Empty if none were.
std::string left_out_note(const std::map<LeftOut, std::int64_t>& left_out,
                          Audience audience = Audience::user);

/// A sentence or two on the model, its prior and what the intervals are relative to.
std::string method_note(const RatingList& list);

/// A warning that some of the games are repeats, and how they count. Empty if none are.
std::string repeats_note(std::int64_t games, std::int64_t repeats, std::int64_t copies);

/// A sentence on which model was chosen and why. Empty if the options named one.
std::string model_note(const RatingList& list, Audience audience = Audience::user);

/// A sentence on the games without a date that the history model has placed. Empty if it has none.
std::string undated_note(const RatingList& list);

/// A sentence on the players who are rated but not listed. Empty if all are listed.
std::string unlisted_note(const RatingList& list);

/// Sentences on everything that limits the reliability of the ratings.
std::vector<std::string> caveats_of(const RatingList& list, Audience audience = Audience::user);

/// Sentences on the method and on how to read the list, and then the caveats.
std::vector<std::string> rating_notes(const RatingList& list, Audience audience = Audience::user);

/// The text of the Note column: `won every game`, `lost every game`, `no upper limit`, `no lower
/// limit`, `anchor`, `not tied to the anchor` or empty.
std::string_view remark_on(const ListedPlayer& player);

/// The text of the Status column: `provisional`, `inactive`, both or empty.
std::string_view status_of(const ListedPlayer& player);

/// A number of wins, with `.5` only where draws need it.
std::string spell_wins(double wins);

/// The rating list as a table with its notes. `format` chooses the columns of the intervals.
Table rating_table(const RatingList& list, OutputFormat format = OutputFormat::text);

/// The rating list as JSON. docs/ratings.md describes the keys.
nlohmann::ordered_json rating_json(const RatingList& list);

/// The `players` array of that JSON.
nlohmann::ordered_json players_json(const std::vector<ListedPlayer>& players);

} // namespace hexarena
