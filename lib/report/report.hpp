#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "lib/rating/commands.hpp"

namespace hexarena {

struct ReportOptions {
    std::string title; ///< By default the tournament's name, or the event of all the games.
    HistoryOptions history;
    SprtChoices sprt; ///< Choosing anything adds the trace, which an SPRT's database has anyway.
    std::optional<std::size_t> most_games; ///< In the game list; see `GameDigest`.
};

/// Writes one self-contained page, atomically, or to standard output for the path `-`. Tells
/// standard error the diagnostics, and returns the exit status. Throws `UsageError` rather than
/// overwrite a source.
int write_report(const ResultSources& sources, const RatingOptions& rating,
                 const ReportOptions& options, const std::filesystem::path& path);

} // namespace hexarena
