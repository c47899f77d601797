#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "formats/table/table.hpp"
#include "lib/event/status/status.hpp"

namespace hexarena {

/// A match or a bye, as it is shown.
struct ShownMatch {
    Field round;                              ///< A number, or the name of a knockout's stage.
    int number = 0;                           ///< Within a bracket, and otherwise 0.
    std::array<std::string, 2> players;       ///< The second is empty for a bye.
    std::optional<std::array<int, 2>> points; ///< Nothing until it has begun.
    std::string winner;
    std::string note;
};

/// The rows of `rounds_table`.
std::vector<ShownMatch> shown_matches(const TournamentStatus& status);

/// The table of a knockout's bracket, a Swiss's rounds or a round-robin's playoffs. It has no rows
/// for the other formats.
Table rounds_table(const TournamentStatus& status);

/// The name of a knockout's stage, such as "Round 1" or "Semi-final".
std::string knockout_round_name(int stage, int last_stage);

} // namespace hexarena
