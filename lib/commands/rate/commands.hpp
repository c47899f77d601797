#pragma once

#include <filesystem>
#include <iosfwd>
#include <optional>
#include <string>

#include "formats/table/table.hpp"
#include "lib/rating/comparison.hpp"
#include "lib/rating/history.hpp"
#include "lib/rating/read_results.hpp"
#include "lib/rating/sprt_replay.hpp"
#include "lib/report/report.hpp"

// The subcommands of hex-rate, each in the file of its name. Each prints its result and
// diagnostics, and returns the exit status.

namespace hexarena {

/// Tells standard error the diagnostics. A tournament may have no results yet; from any other
/// source, having none is an `Error`.
ReadResults read_some_results(const ResultSources& sources, const RatedGameVisitor& visit = {});

int print_rating_table(const ResultSources& sources, const RatingOptions& options,
                       OutputFormat format);

/// Prints by how much `player` leads each of `opponents`, and how surely.
int print_comparison(const ResultSources& sources, const RatingOptions& options,
                     const std::string& player, const std::vector<std::string>& opponents,
                     OutputFormat format);

int print_rating_history(const ResultSources& sources, const RatingOptions& options,
                         const HistoryOptions& history, OutputFormat format);

int print_sprt_replay(ResultSources sources, const SprtChoices& choices, OutputFormat format);

/// Writes one self-contained page, atomically, or to standard output for the path `-`. Tells
/// standard error the diagnostics, and returns the exit status. Throws `UsageError` rather than
/// overwrite a source.
int write_report(const ResultSources& sources, const RatingOptions& rating,
                 const ReportOptions& options, const std::filesystem::path& path);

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
