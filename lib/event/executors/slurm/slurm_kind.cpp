
#include <algorithm>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <system_error>
#include <unistd.h>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <range/v3/view/reverse.hpp>

#include "lib/base/process/program_file.hpp"
#include "lib/base/settings/setting.hpp"
#include "lib/event/executors/executor_kinds.hpp"
#include "lib/event/executors/slurm/slurm_executor.hpp"
#include "lib/event/store/state.hpp"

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

ExecutorPlan plan_cluster_run(const TournamentConfig& config, const HumanFactory& /*make_human*/) {
    const ConfigNode& keys = *config.executor.settings;
    const SlurmSettings settings = read_slurm_settings(keys, config.folder);
    if (!settings.folder.empty()) {
        require_usable_folder(keys, settings.folder);
    }
    require_slurm(keys);
    // The tasks of an earlier run may fill the user's quota of jobs, so that a test submission
    // would fail.
    if (std::error_code unknown; !exists(config.database, unknown)) {
        require_acceptable_request(settings);
    }
    const BatchSizer sizer(config, settings);
    return {.games_at_once = settings.max_tasks * settings.games_at_once,
            .games_in_batches = static_cast<int>(
                std::min<std::size_t>(settings.max_tasks * sizer.full(), most_games_a_pairing)),
            .tries_engines = settings.try_engines,
            .make = [settings, sizer](Database& opened) {
                return std::make_unique<SlurmExecutor>(settings, sizer, opened);
            }};
}

/// Takes a task's games out of `unplayed`, and counts them.
int take_games_of(const Spool& spool, const TaskId& task, std::map<GameId, Fixture>& unplayed) {
    int games = 0;
    try {
        for (const std::string& line : spool.read_batch(task)) {
            games += static_cast<int>(unplayed.erase(parse_job(line).game));
        }
    } catch (const Error& error) {
        if (spool.has_batch(task)) {
            throw ReadFailure(error.what());
        }
        return 0; // The run has just removed the batch.
    }
    return games;
}

RemoteWork survey_spool(const Spool& spool, Database& database) {
    // Reading in this order counts a game once even if it is finished or stored meanwhile.
    const std::vector<TaskId> tasks = spool.list_batches();
    const std::vector<OutcomeLabel> outcomes = spool.list_outcomes();
    std::map<GameId, Fixture> unplayed = load_existing_state(database).unplayed;

    RemoteWork work;
    for (const OutcomeLabel& label : outcomes) {
        work.uncollected += static_cast<int>(unplayed.erase(label.game));
    }
    SlurmQueue queue;
    try {
        queue = tasks.empty()
                    ? SlurmQueue()
                    : read_queue(spool.read_cluster().value_or(cluster_from_environment()));
    } catch (const SlurmError& error) {
        work.trouble = error.what();
    }
    // A game that two tasks have belongs to the later.
    for (const TaskId& task : tasks | ranges::views::reverse) {
        const int games = take_games_of(spool, task, unplayed);
        if (games == 0) {
            continue;
        }
        using enum RemoteTask::State;
        RemoteTask line{.state = work.trouble.empty() ? ended : unknown, .games = games};
        if (const auto found = queue.find(task); found != queue.end()) {
            const QueueEntry& entry = found->second;
            line.id = entry.task_id;
            line.state = entry.has_ended() ? ended : entry.is_queued() ? queued : running;
            line.host = entry.node;
            line.reason = line.state == queued  ? entry.reason
                          : line.state == ended ? entry.state
                                                : "";
        }
        work.tasks.push_back(std::move(line));
    }
    std::ranges::reverse(work.tasks);
    return work;
}

std::optional<RemoteWork> survey_cluster(Database& database) {
    const Spool spool(spool_path(database));
    if (std::error_code cause; !exists(spool.root(), cause) && !cause) {
        return std::nullopt;
    }
    try {
        return survey_spool(spool, database);
    } catch (const ReadFailure& failure) {
        return RemoteWork{.trouble = failure.what()};
    }
}

} // namespace

ExecutorKind slurm_executor() {
    const auto keys = [] {
        SlurmSettings unused;
        return schema_only(slurm_settings(unused, {}));
    };
    return {"slurm", plan_cluster_run, keys, survey_cluster};
}

} // namespace hexarena
