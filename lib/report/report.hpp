#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "lib/rating/history.hpp"
#include "lib/rating/sprt_replay.hpp"
#include "lib/report/game_digest.hpp"

namespace hexarena {

struct ReportOptions {
    std::string title; ///< By default the tournament's name, or the event of all the games.
    HistoryOptions history;
    SprtChoices sprt; ///< Choosing anything adds the trace, which an SPRT's database has anyway.
    std::optional<std::size_t> most_games; ///< In the game list; see `GameDigest`.
};

/// One self-contained HTML page. `digest` has seen each game of `read`, as the visitor of
/// `read_results`. Throws `UsageError` for options that cannot apply.
std::string make_report(const ReadResults& read, const GameDigest& digest,
                        const RatingOptions& rating = {}, const ReportOptions& options = {});

} // namespace hexarena
