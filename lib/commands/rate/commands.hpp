#pragma once

#include <filesystem>
#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "formats/source/overwrite_checks.hpp"
#include "formats/table/table.hpp"
#include "lib/ratings/lists/comparison.hpp"
#include "lib/ratings/lists/history.hpp"
#include "lib/ratings/lists/rating_list.hpp"
#include "lib/ratings/lists/read_results.hpp"
#include "lib/ratings/lists/sprt_replay.hpp"
#include "lib/web/report/report.hpp"

// The subcommands of hex-rate, each in the file of its name. Each writes its result to standard
// output and its diagnostics to standard error, and returns the exit status: 1 if the input has
// errors. Each throws `UsageError` for options that cannot apply, and `Error` without any game.

namespace hexarena {

/// `hex-rate table`: the rating list.
int print_rating_table(const ResultSources& sources, const RatingOptions& options,
                       OutputFormat format);

/// `hex-rate compare`: the lead of `player` over each of `opponents`, or over everyone if there
/// are none.
int print_comparison(const ResultSources& sources, const RatingOptions& options,
                     const std::string& player, const std::vector<std::string>& opponents,
                     OutputFormat format);

/// `hex-rate history`: the ratings after each period or number of games.
int print_rating_history(const ResultSources& sources, const RatingOptions& options,
                         const HistoryOptions& history, OutputFormat format);

/// `hex-rate player`: one player's rating within the whole pool, its history and peak, and the
/// player's results by opponent, board, opening and swap.
int print_player_card(const ResultSources& sources, const RatingOptions& options,
                      const HistoryOptions& history, const std::string& name, OutputFormat format);

/// `hex-rate sprt`: the sequential test of a finished match. Unmarked games are taken as pairs.
int print_sprt_replay(ResultSources sources, const SprtChoices& choices, OutputFormat format);

/// `hex-rate report`: writes the HTML page atomically, or to standard output for the path `-`.
/// Throws `UsageError` rather than overwrite a source.
int write_report(const ResultSources& sources, const RatingOptions& rating,
                 const ReportOptions& options, const OutputFile& output);

// What those commands print. Only CSV, which has no place for the notes, writes to `remarks`.
void write_ratings(const RatingList& list, OutputFormat format, std::ostream& results,
                   std::ostream& remarks);
void write_comparison(const Comparison& comparison, OutputFormat format, std::ostream& results,
                      std::ostream& remarks);
void write_history(const RatingHistory& history, OutputFormat format, std::ostream& results,
                   std::ostream& remarks);
void write_sprt(const SprtReplay& match, OutputFormat format, std::ostream& results,
                std::ostream& remarks);

} // namespace hexarena
