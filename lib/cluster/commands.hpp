#pragma once

// The commands of hex-tourney that must know of clusters. Each returns the exit status.

#include "lib/config/run_flags.hpp"
#include "lib/tournament/run.hpp"

namespace hexarena {

/// Plays here or on Slurm, as the configuration says. An empty `options.database` is the default.
int run_from_flags(const RunFlags& flags, RunOptions options);

/// Prints how a tournament stands, with whatever it has out on a cluster.
int print_status(const std::filesystem::path& path, OutputFormat format);

} // namespace hexarena
