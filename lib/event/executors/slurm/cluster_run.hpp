#pragma once

#include <filesystem>

#include "lib/event/run/run.hpp"

namespace hexarena {

/// Checks the configuration's `executor`, the shared folder and Slurm's commands, and returns the
/// plan with which `Tournament` plays on the cluster. Throws `UsageError` for wrong settings and,
/// if the database does not exist yet, for a request that Slurm refuses.
RemotePlan plan_cluster_run(const TournamentConfig& config, const std::filesystem::path& database);

} // namespace hexarena
