#pragma once

// Elo ratings: `ResultSet`, `read_results`, `rate`, `RatingList`, `rating_table`, `compare`,
// `rating_history`.

#include "formats/source/read_results.hpp"
#include "lib/base/core/error.hpp"
#include "lib/ratings/lists/history.hpp"
#include "lib/ratings/lists/player_card.hpp"
#include "lib/ratings/lists/rating_list.hpp"
#include "lib/ratings/lists/rating_notes.hpp"
