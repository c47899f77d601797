#pragma once

#include "formats/table/table.hpp"
#include "lib/status/status.hpp"

namespace hexarena {

/// With the tie-breaks that the format uses.
Table standings_table(const TournamentStatus& status);
Table crosstable(const TournamentStatus& status);
/// Each engine's faults, use of time and swap rate.
Table conduct_table(const TournamentStatus& status);
/// Each engine's faults, time losses and forfeits; or one sentence, if there are none.
Table faults_table(const TournamentStatus& status);
Table hosts_table(const TournamentStatus& status);

} // namespace hexarena
