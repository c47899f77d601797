#pragma once

// Slurm's commands for the cluster that the environment names.

#include <string>
#include <utility>
#include <vector>

#include "lib/cluster/slurm_commands.hpp"

namespace hexarena {

inline int read_array_limit() {
    return read_array_limit(cluster_from_environment());
}

inline SlurmQueue read_queue() {
    return read_queue(cluster_from_environment());
}

inline void rehearse_submission(std::vector<std::string> options) {
    rehearse_submission(std::move(options), cluster_from_environment());
}

inline std::string submit_job(std::vector<std::string> arguments) {
    return submit_job(std::move(arguments), cluster_from_environment());
}

inline void cancel_jobs(const std::vector<std::string>& ids) {
    cancel_jobs(ids, cluster_from_environment());
}

} // namespace hexarena
