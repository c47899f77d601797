#pragma once

#include <string>

#include "formats/table/table.hpp"
#include "lib/event/status/status.hpp"

namespace hexarena {

/// The table of a knockout's bracket, a Swiss's rounds or a round-robin's playoffs. It has no rows
/// for the other formats.
Table rounds_table(const TournamentStatus& status);

/// The name of a knockout's stage, such as "Round 1" or "Semi-final".
std::string knockout_round_name(int stage, int last_stage);

} // namespace hexarena
