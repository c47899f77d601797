#pragma once

#include <nlohmann/json_fwd.hpp>

#include "formats/table/table.hpp"
#include "lib/ratings/lists/sprt_replay.hpp"

namespace hexarena {

/// The test as JSON. docs/ratings.md describes the keys.
nlohmann::ordered_json sprt_json(const SprtReplay& match);

/// The test as a table of one row, with its notes.
Table sprt_table(const SprtReplay& match);

} // namespace hexarena
