#pragma once

#include <optional>

#include "lib/event/status/cluster_tasks.hpp"
#include "lib/event/store/database.hpp"

namespace hexarena {

/// The tasks and uncollected outcomes that a tournament has on a cluster, from its shared folder
/// and one call of squeue. It works whether or not the coordinator is running. Returns nothing if
/// there is no shared folder.
std::optional<RemoteWork> survey_cluster(Database& database);

} // namespace hexarena
