#pragma once

// The groups of options that say how to rate. Each target must outlive the parsing.

#include "formats/source/read_results.hpp"
#include "lib/ratings/lists/history.hpp"
#include "lib/ratings/lists/rating_list.hpp"

namespace CLI {
class App;
}

namespace hexarena {

void add_rating_options(CLI::App& command, RatingOptions& options);
void add_step_options(CLI::App& command, HistoryOptions& options);
void add_hypothesis_options(CLI::App& command, SprtChoices& choices);

} // namespace hexarena
