#include "lib/event/executors/slurm/cluster_run.hpp"

#include <algorithm>
#include <memory>
#include <system_error>
#include <unistd.h>

#include <fmt/format.h>

#include "lib/base/core/error.hpp"
#include "lib/base/process/program_file.hpp"
#include "lib/event/executors/slurm/batch_sizer.hpp"
#include "lib/event/executors/slurm/slurm_commands.hpp"
#include "lib/event/executors/slurm/slurm_executor.hpp"
#include "lib/event/executors/slurm/slurm_settings.hpp"
#include "lib/event/executors/slurm/submitter.hpp"

namespace hexarena {
namespace {

void require_slurm(const ConfigNode& executor) {
    for (const char* program : {"sbatch", "squeue", "scancel"}) {
        if (!find_program(program, "/")) {
            executor.fail(fmt::format("needs Slurm's {}, which is not on the PATH; run this on a "
                                      "login node of the cluster",
                                      program),
                          "no-slurm");
        }
    }
}

void require_usable_folder(const ConfigNode& executor, std::filesystem::path folder) {
    std::error_code unknown;
    while (!exists(folder, unknown) && folder.has_relative_path()) {
        folder = folder.parent_path();
    }
    if (!is_directory(folder, unknown) || ::access(folder.c_str(), W_OK | X_OK) != 0) {
        executor.require("folder").fail(
            fmt::format("cannot be used: {} is not a folder that you can write", folder.string()));
    }
}

void require_acceptable_request(const SlurmSettings& settings) {
    try {
        rehearse_submission(task_options(settings), settings.cluster);
    } catch (const SlurmError& refusal) {
        // A test also fails while the nodes or the controller are down or the user's other jobs
        // fill a quota, all of which a real submission waits out.
        const bool is_outage = refusal.is_passing() && !refusal.may_be_wrong_setup();
        if (!refusal.lacks_nodes() && !refusal.exceeds_limit() && !is_outage) {
            throw UsageError(fmt::format("Slurm refused the tasks: {}", refusal.what()));
        }
    }
}

} // namespace

RemotePlan plan_cluster_run(const TournamentConfig& config, const std::filesystem::path& database) {
    const SlurmSettings settings = read_slurm_settings(*config.executor, config.folder);
    if (!settings.folder.empty()) {
        require_usable_folder(*config.executor, settings.folder);
    }
    require_slurm(*config.executor);
    // The tasks of an earlier run may fill the user's quota of jobs, so that a test submission
    // would fail.
    if (std::error_code unknown; !exists(database, unknown)) {
        require_acceptable_request(settings);
    }
    const BatchSizer sizer(config, settings);
    return {.games_at_once = settings.max_tasks * settings.games_at_once,
            .try_engines = settings.try_engines,
            .make_executor =
                [settings, sizer](Database& opened) {
                    return std::make_unique<SlurmExecutor>(settings, sizer, opened);
                },
            .games_in_batches = static_cast<int>(
                std::min<std::size_t>(settings.max_tasks * sizer.full(), most_games_a_pairing))};
}

} // namespace hexarena
