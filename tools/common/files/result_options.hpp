#pragma once

// The groups of options that say which games to rate or test, and how. They are also the keywords
// of Python's `rate` and `sprt`. The target of each option must outlive the parsing.

#include "formats/source/read_results.hpp"
#include "formats/source/sprt_choices.hpp"
#include "lib/ratings/lists/rating_list.hpp"
#include "tools/common/command.hpp"

namespace hexarena {

/// Adds those that say how to read a table of results.
void add_table_options(ToolCommand& command, TableChoices& table);

/// Adds the source options, those for tables, and those on which games count.
void add_result_options(ToolCommand& command, ResultSources& sources);

/// Adds how players are rated, also for the `--min-rating` of `sources`.
void add_rating_options(ToolCommand& command, RatingOptions& options, SourceOptions& sources);
void add_hypothesis_options(ToolCommand& command, SprtChoices& choices);

} // namespace hexarena
