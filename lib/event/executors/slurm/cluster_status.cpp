#include "lib/event/executors/slurm/cluster_status.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include <range/v3/view/reverse.hpp>

#include "lib/base/core/error.hpp"
#include "lib/event/executors/job_json.hpp"
#include "lib/event/executors/slurm/shared_folder.hpp"
#include "lib/event/executors/slurm/slurm_commands.hpp"
#include "lib/event/store/state.hpp"

namespace hexarena {
namespace {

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
        return 0; // The coordinator has just removed the batch.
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

} // namespace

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

} // namespace hexarena
