#pragma once

// Slurm's commands, run without a shell. None needs accounting (`sacct`). Each function throws
// `SlurmError` if its command fails. `cluster` names the one cluster that a command goes to, and is
// empty for that of the login node. No variable of the environment can send it elsewhere.

#include <compare>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "lib/base/core/error.hpp"

namespace hexarena {

/// A task of one of our job arrays. An array is identified by its job name, which is chosen before
/// it is submitted, so that it can be found again no matter when the run is killed.
struct TaskId {
    std::string array;
    int index = 0;

    auto operator<=>(const TaskId&) const = default;
};

/// What squeue says of a task.
struct QueueEntry {
    std::string array_id; ///< Slurm's number for the array.
    std::string task_id;  ///< As in `17_3`; for a plain job, its number.
    std::string state;
    std::string node;
    std::string reason;

    /// Whether the task has ended or is ending, so that it plays no more games.
    bool has_ended() const;
    bool is_queued() const;
    /// Whether it waits for something that only a person can change.
    bool is_stuck() const;
};

using SlurmQueue = std::map<TaskId, QueueEntry>;

/// How many times in a row a temporary failure is waited out, a poll each, if no task is alive.
inline constexpr int most_passing_failures = 20;

/// A command failed. The message quotes Slurm's own.
class SlurmError : public Error {
public:
    using Error::Error;

    /// Whether the failure is temporary: the controller was unreachable or busy. The request may
    /// have been carried out all the same.
    bool is_passing() const;
    /// Whether a wrong set-up gives the same message as the temporary failure, as a misspelt
    /// cluster or a machine without munge does.
    bool may_be_wrong_setup() const;
    /// Whether the request exceeded a limit on the user's jobs, so that a smaller one might be
    /// accepted.
    bool exceeds_limit() const;
    /// Whether no node fits the request.
    bool lacks_nodes() const;
};

/// The cluster that `SLURM_CLUSTERS`, or else `SBATCH_CLUSTERS`, asks sbatch for. Of a list it is
/// the first, and for `all` it is empty, since job numbers are unique only within one cluster.
std::string cluster_from_environment();

/// The most tasks in one array; 0 where arrays are switched off.
int read_array_limit(const std::string& cluster);

/// All the user's tasks that the controller still remembers, from one call of squeue.
SlurmQueue read_queue(const std::string& cluster);

/// Reads what squeue prints for `read_queue`. Lines of any other form are skipped.
SlurmQueue parse_queue(std::string_view text);

/// Checks options with `sbatch --test-only`, which submits nothing.
void rehearse_submission(std::vector<std::string> options, const std::string& cluster);

/// Calls sbatch, and returns Slurm's number for the job.
std::string submit_job(std::vector<std::string> arguments, const std::string& cluster);

/// Calls scancel with Slurm's numbers for whole arrays, or for tasks as in `17_3`.
void cancel_jobs(const std::vector<std::string>& ids, const std::string& cluster);

} // namespace hexarena
