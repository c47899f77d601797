#pragma once

// What several subcommands share: groups of options, whose targets must outlive the parsing, and
// the reading of the games to rate.

#include "formats/source/read_results.hpp"
#include "formats/table/table.hpp"
#include "lib/ratings/lists/history.hpp"
#include "lib/ratings/lists/rating_list.hpp"
#include "tools/common/files/result_options.hpp"

namespace hexarena {

/// Calls `read_results`, and prints the diagnostics on standard error. Throws as
/// `require_games_to_rate` does.
ReadResults read_some_results(const ResultSources& sources, const RatedGameVisitor& visit = {},
                              const UnratedGameVisitor& visit_unrated = {});

void add_step_options(ToolCommand& command, HistoryOptions& options);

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
