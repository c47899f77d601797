#pragma once

// Elo ratings: `ResultSet`, `read_results`, `rate`, `RatingList`, `rating_table`, `compare`,
// `rating_history`.

#include "lib/core/error.hpp"
#include "lib/rating/comparison.hpp"
#include "lib/rating/history.hpp"
#include "lib/rating/rating_list.hpp"
#include "lib/rating/rating_output.hpp"
#include "lib/rating/read_results.hpp"
