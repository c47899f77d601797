#pragma once

#include "lib/tournament/run.hpp"

namespace hexarena {

/// How to play a configuration's games on the cluster that its `executor` describes. Throws
/// `UsageError` for wrong settings and, before a new tournament, for a request that Slurm refuses.
RemotePlan plan_cluster_run(const TournamentConfig& config, const std::filesystem::path& database);

} // namespace hexarena
