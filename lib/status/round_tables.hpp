#pragma once

#include "formats/table/table.hpp"
#include "lib/status/status.hpp"

namespace hexarena {

/// The table of a knockout's bracket, a Swiss's rounds or a round-robin's playoffs. It has no rows
/// for the other formats.
Table rounds_table(const TournamentStatus& status);

} // namespace hexarena
