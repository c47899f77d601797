#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include <nlohmann/json_fwd.hpp>

#include "formats/source/read_results.hpp"
#include "formats/source/sprt_choices.hpp"
#include "lib/ratings/lists/history.hpp"
#include "lib/ratings/lists/rating_list.hpp"
#include "lib/ratings/lists/sprt_replay.hpp"
#include "lib/web/report/game_digest.hpp"

namespace hexarena {

struct ReportOptions {
    std::string title; ///< By default the tournament's name, or the event of all the games.
    HistoryOptions history;
    /// Any choice adds the SPRT's chart, which the report of an SPRT's database always has.
    SprtChoices sprt;
    std::optional<std::size_t> most_games; ///< In the game list; see `GameDigest`.
    /// Called between the parts of the work. It may throw to abandon the report.
    std::function<void()> on_progress;
    bool shows_commands = false; ///< Whether the engines' command lines are among the conditions.
};

/// Returns the report as one self-contained HTML page. `digest` must have been given each game of
/// `read`, as the visitor of `read_results`. If the only source is a tournament database, the page
/// also tells its event. Throws `UsageError` for options that cannot apply.
std::string make_report(const ReadResults& read, const GameDigest& digest,
                        const RatingOptions& rating = {}, const ReportOptions& options = {});

/// The two halves of that: the data that page/types.d.ts describes, and the page that shows it.
nlohmann::ordered_json report_data(const ReadResults& read, const GameDigest& digest,
                                   const RatingOptions& rating, const ReportOptions& options);
std::string render_report(nlohmann::ordered_json data);

/// The data of one tournament database, which this process may have open. Games with errors are
/// left out, and `first_error` is set to the first. Throws `Error` if it cannot be read.
nlohmann::ordered_json tournament_report_data(const std::filesystem::path& database,
                                              const ReportOptions& options,
                                              std::string& first_error);

} // namespace hexarena
