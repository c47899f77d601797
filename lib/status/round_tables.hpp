#pragma once

#include "formats/table/table.hpp"
#include "lib/status/status.hpp"

namespace hexarena {

/// A knockout's whole bracket, a Swiss's rounds or a round-robin's playoffs. Empty for the other
/// formats, whose crosstable says it all.
Table rounds_table(const TournamentStatus& status);

} // namespace hexarena
