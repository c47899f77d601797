#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lib/base/settings/config_node.hpp"
#include "lib/event/executors/slurm/slurm_commands.hpp"

namespace hexarena {

struct Setting;

/// A tournament's `executor`. docs/clusters.md explains each setting.
struct SlurmSettings {
    /// What each task asks for, as sbatch's arguments, with the user's own last.
    std::vector<std::string> request;
    std::string excluded_nodes; ///< The user's `--exclude`, to which ours are added.
    std::optional<Seconds> time_limit;
    int games_at_once = 1;
    std::optional<int> games_per_batch;
    int max_tasks = 100;
    Seconds poll{15};
    bool try_engines = true;
    std::filesystem::path folder; ///< Empty for beside the database.
    std::filesystem::path worker; ///< hex-tourney, as the nodes see it.
    int cpus = 0;                 ///< Of each task.
    /// Empty for that of the login node.
    std::string cluster = cluster_from_environment();
};

/// The table of the keys.
std::vector<Setting> slurm_settings(SlurmSettings& settings, const std::filesystem::path& folder);

/// Relative paths start from `folder`. Throws `UsageError`, naming the key and its line.
SlurmSettings read_slurm_settings(const ConfigNode& executor, const std::filesystem::path& folder);

/// Reads Slurm's forms: `M`, `M:S`, `H:M:S`, `D-H`, `D-H:M` and `D-H:M:S`.
std::optional<Seconds> parse_slurm_time(std::string_view text);

} // namespace hexarena
