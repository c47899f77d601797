#pragma once

#include "lib/status/remote_work.hpp"
#include "lib/store/database.hpp"

namespace hexarena {

/// What a tournament has on a cluster, from its folder and one call of squeue, whether or not its
/// coordinator is running. Nothing if it has no folder.
std::optional<RemoteWork> survey_cluster(Database& database);

} // namespace hexarena
