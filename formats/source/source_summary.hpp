#pragma once

#include <cstdint>
#include <string>

namespace hexarena {

/// The counts from reading sources. Each game is counted under exactly one heading.
struct SourceSummary {
    std::int64_t files = 0;         ///< Inputs that held records.
    std::int64_t skipped_files = 0; ///< Members of folders and archives that hold no records.

    std::int64_t games = 0;       ///< Valid, selected and passed on.
    std::int64_t invalid = 0;     ///< With errors; passed on only under `keep_invalid`.
    std::int64_t other_games = 0; ///< Records of Go, TwixT and so on.
    std::int64_t positions = 0;   ///< Left out for having set-up stones.
    std::int64_t unselected = 0;
    std::int64_t repeated = 0; ///< Left out by `unique`.

    std::int64_t errors = 0;
    std::int64_t warnings = 0;

    int exit_status() const { return errors > 0 ? 1 : 0; }

    /// Returns a text such as "2 invalid games, 5 games not selected". Empty when nothing was left
    /// out.
    std::string left_out() const;

    /// Throws the `Error` for a command that needs a game and received none.
    [[noreturn]] void fail_for_lack_of_games() const;
};

} // namespace hexarena
