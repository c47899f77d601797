#pragma once

#include "formats/table/table.hpp"
#include "lib/status/status.hpp"

namespace hexarena {

/// The standings, with the tie-breaks that the format uses.
Table standings_table(const TournamentStatus& status);
/// Each player's wins and losses against each other player.
Table crosstable(const TournamentStatus& status);
/// Each engine's faults, use of time and swap rate.
Table conduct_table(const TournamentStatus& status);
/// Each engine's faults, time losses and forfeits; or one sentence, if there are none.
Table faults_table(const TournamentStatus& status);
/// The games and time losses on each machine.
Table hosts_table(const TournamentStatus& status);

} // namespace hexarena
