#pragma once

// Slurm's commands, run without a shell. Nothing here needs accounting.

#include <compare>
#include <map>
#include <string>
#include <vector>

#include "lib/core/error.hpp"

namespace hexarena {

/// A task of one of our job arrays. We know an array by its job name, which is chosen before it is
/// submitted, and so can be found again whenever the coordinator is killed.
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

    /// Whether it will play no more.
    bool has_ended() const;
    bool is_queued() const;
    /// Whether it waits for something that only a person can change.
    bool is_stuck() const;
};

using SlurmQueue = std::map<TaskId, QueueEntry>;

/// A command failed. The message quotes Slurm's own.
class SlurmError : public Error {
public:
    using Error::Error;

    /// Whether the controller was out of reach or busy, so that the request may have been heard.
    bool is_passing() const;
    /// Whether a limit on the user's jobs is in the way, so that fewer might be taken.
    bool exceeds_limit() const;
    /// Whether no node fits the request.
    bool lacks_nodes() const;
};

/// The most tasks in one array; 0 where arrays are switched off.
int read_array_limit();

/// All the user's tasks that the controller still remembers, from one call of squeue.
SlurmQueue read_queue();

/// Has sbatch judge its options, and submits nothing.
void rehearse_submission(std::vector<std::string> options);

/// Returns Slurm's number for the job.
std::string submit_job(std::vector<std::string> arguments);

/// Takes Slurm's numbers for whole arrays, or for tasks as in `17_3`.
void cancel_jobs(const std::vector<std::string>& ids);

} // namespace hexarena
