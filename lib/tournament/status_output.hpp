#pragma once

#include <iosfwd>

#include <nlohmann/json_fwd.hpp>

#include "formats/table/output_format.hpp"
#include "lib/tournament/status.hpp"

namespace hexarena {

/// Everything, for programs. docs/tournaments.md gives the keys.
nlohmann::ordered_json status_json(const TournamentStatus& status);

/// What `status` prints. CSV holds one table, the standings.
void write_status(const TournamentStatus& status, OutputFormat format, std::ostream& results,
                  std::ostream& remarks);

/// What ends a run: the rounds, the crosstable, the Elo table, the faults and any champion or
/// verdict. CSV holds the Elo table.
void write_final_results(const TournamentStatus& status, OutputFormat format, std::ostream& results,
                         std::ostream& remarks);

} // namespace hexarena
