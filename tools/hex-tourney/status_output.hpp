#pragma once

#include <optional>

#include "formats/table/table.hpp"
#include "lib/event/executors/executor_kinds.hpp"
#include "lib/event/status/status.hpp"

namespace hexarena {

/// What `status` prints. As CSV it is only the standings, as a sheet of marks.
void write_status(const TournamentStatus& status, const std::optional<RemoteWork>& remote,
                  OutputFormat format);

/// What `run` prints at its end: the rounds, the crosstable, the Elo table, the faults and any
/// champion or verdict. As CSV it is only the Elo table.
void write_final_results(const TournamentStatus& status, OutputFormat format);

} // namespace hexarena
