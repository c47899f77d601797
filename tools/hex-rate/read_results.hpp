#pragma once

#include "formats/source/read_results.hpp"
#include "lib/ratings/lists/rating_list.hpp"

namespace CLI {
class App;
}

namespace hexarena {

/// Adds the source options, and those on which games count.
void add_result_options(CLI::App& command, ResultSources& sources);

/// Calls `read_results`, and prints the diagnostics on standard error. Throws `Error` if there is
/// no game to rate, unless a source is a tournament database, which may have no games yet.
ReadResults read_some_results(const ResultSources& sources, const RatedGameVisitor& visit = {},
                              const UnratedGameVisitor& visit_unrated = {});

/// If `--player` has narrowed the games, says on standard error what that does to the ratings.
void note_player_selection(const ResultSources& sources);

/// The sources without the games that the model cannot use.
ResultSources sources_for(ResultSources sources, const RatingOptions& options);

} // namespace hexarena
