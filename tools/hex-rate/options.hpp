#pragma once

// The groups of options that say which games to rate and how, and the reading of those games. The
// target of each option must outlive the parsing.

#include "formats/source/read_results.hpp"
#include "formats/source/sprt_choices.hpp"
#include "formats/table/table.hpp"
#include "lib/ratings/lists/history.hpp"
#include "lib/ratings/lists/rating_list.hpp"
#include "tools/common/command.hpp"

namespace hexarena {

/// Adds the source options, and those on which games count.
void add_result_options(ToolCommand& command, ResultSources& sources);

/// Calls `read_results`, and prints the diagnostics on standard error. Throws `Error` if there is
/// no game to rate, unless a source is a tournament database, which may have no games yet.
ReadResults read_some_results(const ResultSources& sources, const RatedGameVisitor& visit = {},
                              const UnratedGameVisitor& visit_unrated = {});

void add_rating_options(ToolCommand& command, RatingOptions& options);
void add_step_options(ToolCommand& command, HistoryOptions& options);
void add_hypothesis_options(ToolCommand& command, SprtChoices& choices);

/// What the commands that print ratings are asked.
struct RatingRequest {
    ResultSources sources;
    RatingOptions rating;
    OutputFormat format = OutputFormat::text;
};

void add_rating_request(ToolCommand& command, RatingRequest& request);

/// Calls `read_some_results`. If `--player` has narrowed the games, says on standard error what
/// that does to the ratings.
ReadResults read_for_rating(const RatingRequest& request, const RatedGameVisitor& visit = {});

} // namespace hexarena
