#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "lib/event/executors/job_json.hpp"
#include "lib/event/executors/slurm/shared_folder.hpp"

namespace hexarena {

/// A job that has not been played yet, so that an outcome for it is accepted.
struct OpenGame {
    std::string line; ///< The job, as a batch holds it.
    std::uint64_t fingerprint = 0;
    PerSeat<std::string> engines;
    std::optional<TaskId> task; ///< The task that is to play it, if any.
    /// That of the same job as an earlier run wrote it, whose outcome is accepted too.
    std::optional<std::uint64_t> earlier_fingerprint;
};

/// A task that has been submitted and has not delivered all its games.
struct LiveTask {
    std::string slurm_id;           ///< Its number, as scancel takes it.
    std::set<GameId> games;         ///< Its unfinished games, which it plays in this order.
    std::string node;               ///< Empty until it is known to have started.
    bool has_played = false;        ///< Whether it has delivered a played game.
    bool was_ending = false;        ///< Whether an earlier poll found it in the state COMPLETING.
    int polls_since_completion = 0; ///< How many polls have found it in the state COMPLETED.
};

/// Which games wait for a task, and which task has each of the others. It does no I/O.
class TaskAssignments {
public:
    /// Accepts an outcome for this job from now on, without queueing the job.
    void expect(const GameJob& job);
    /// The same for a job that an earlier run, of any release, may have submitted.
    void expect_left(const GameJob& job);

    /// Accepts the outcome of this line of an earlier run's batch, if it differs from an expected
    /// job only in its engines' limits and sandbox. Their defaults may have changed since, and a
    /// game that has been played must not be lost for that.
    void expect_earlier(const std::string& line);

    /// Queues a job for the next submission, unless a task already has it.
    void add(const GameJob& job);

    /// The job that an outcome belongs to. Null if that has been played or has changed.
    const OpenGame* find(const OutcomeLabel& label) const;
    const OpenGame& game(GameId game) const { return games_.at(game); }
    const std::map<GameId, OpenGame>& games() const { return games_; }

    const std::set<GameId>& waiting() const { return waiting_; }
    const std::map<TaskId, LiveTask>& tasks() const { return tasks_; }
    LiveTask& task(const TaskId& task) { return tasks_.at(task); }

    /// Gives games to a task, taking them from any other.
    void assign(const TaskId& task, const std::string& slurm_id, const std::vector<GameId>& games);
    /// Takes a game from its task, and queues it again.
    void requeue(GameId game);
    /// Takes a game from its task or from the queue, until it is added again.
    void release(GameId game);
    /// Forgets a game that has been played.
    void close(GameId game);

    /// Removes the tasks that have no games left, and returns them.
    std::map<TaskId, LiveTask> take_spent_tasks();

private:
    JobWriter writer_;
    std::map<GameId, OpenGame> games_;
    std::set<GameId> waiting_;
    std::map<TaskId, LiveTask> tasks_;
};

/// The nodes on which games could not be started, which new tasks avoid. Such a node ends its tasks
/// at once, so Slurm gives it the whole queue; if each failure counted as a void attempt, it would
/// soon stop the run.
class AvoidedNodes {
public:
    enum class Verdict : std::uint8_t {
        counts,      ///< The failure counts as a void attempt.
        now_avoided, ///< It counts, and is the reason for avoiding the node.
        excused,     ///< It does not count: the task was submitted before the node was avoided.
    };

    /// Records that `engine`, or the worker itself if that is empty, could not start on `node`, in
    /// the job array with this `serial` number. `next_serial` is the number of the next array to be
    /// submitted.
    Verdict note_failure(const std::string& node, const std::string& engine, std::int64_t serial,
                         std::int64_t next_serial);

    /// Records a game that was played on `node`. The node is used again if whatever had failed
    /// there took part.
    void note_game(const std::string& node, const PerSeat<std::string>& engines);

    /// The avoided nodes, as the value of sbatch's `--exclude`. Empty if there are none.
    std::string avoided() const;

    /// Stops avoiding nodes for good, after which every failure counts. This is for when no node is
    /// left, so that the nodes cannot be the cause.
    void give_up();

private:
    struct Failure {
        std::string engine;
        std::int64_t first_excluding_serial = 0;
    };

    std::map<std::string, Failure> failures_;
    bool has_given_up_ = false;
};

} // namespace hexarena
