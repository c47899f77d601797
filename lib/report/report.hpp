#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "lib/rating/history.hpp"
#include "lib/rating/rating_list.hpp"
#include "lib/rating/read_results.hpp"
#include "lib/rating/sprt_replay.hpp"
#include "lib/report/game_digest.hpp"

namespace hexarena {

struct ReportOptions {
    std::string title; ///< By default the tournament's name, or the event of all the games.
    HistoryOptions history;
    /// Any choice adds the SPRT's chart, which the report of an SPRT's database always has.
    SprtChoices sprt;
    std::optional<std::size_t> most_games; ///< In the game list; see `GameDigest`.
    /// Called between the parts of the work. It may throw to abandon the report.
    std::function<void()> on_progress;
};

/// Returns the report as one self-contained HTML page. `digest` must have been given each game of
/// `read`, as the visitor of `read_results`. Throws `UsageError` for options that cannot apply.
std::string make_report(const ReadResults& read, const GameDigest& digest,
                        const RatingOptions& rating = {}, const ReportOptions& options = {});

} // namespace hexarena
