#pragma once

#include <set>

#include "lib/cluster/shared_folder.hpp"

namespace hexarena {

/// A job whose outcome would be welcome.
struct OpenGame {
    std::string line; ///< The job, as a batch holds it.
    std::uint64_t fingerprint = 0;
    PerSeat<std::string> engines;
    std::optional<TaskId> task; ///< The one that is to play it.
};

/// A task that is in Slurm's hands, and still owes us games.
struct LiveTask {
    std::string slurm_id;    ///< As scancel takes it.
    std::set<GameId> games;  ///< Those it owes, which it plays in this order.
    std::string node;        ///< Empty until it is known to have started.
    bool has_played = false; ///< Whether any game of it has come back played.
    bool was_ending = false; ///< Whether the last poll found it ending, and could not tell how.
};

/// Which games wait for a task, and which task has each of the others. It does no I/O.
class TaskAssignments {
public:
    /// Makes a job's outcome welcome, without asking for it to be played.
    void expect(const GameJob& job);
    /// Makes a job wait for a task, unless one has it.
    void add(const GameJob& job);

    /// Null unless the outcome answers a job, exactly as it now stands, that has not been played.
    const OpenGame* find(const OutcomeLabel& label) const;
    const OpenGame& game(GameId game) const { return games_.at(game); }
    const std::map<GameId, OpenGame>& games() const { return games_; }

    const std::set<GameId>& waiting() const { return waiting_; }
    const std::map<TaskId, LiveTask>& tasks() const { return tasks_; }
    LiveTask& task(const TaskId& task) { return tasks_.at(task); }

    /// Gives games to a task, taking them from any other.
    void assign(const TaskId& task, const std::string& slurm_id, const std::vector<GameId>& games);
    /// Each takes a game from its task or from those waiting: to wait again, until it is added
    /// again, and for good.
    void requeue(GameId game);
    void release(GameId game);
    void close(GameId game);

    /// Forgets the tasks that owe nothing, and returns them.
    std::map<TaskId, LiveTask> take_spent_tasks();

private:
    std::map<GameId, OpenGame> games_;
    std::set<GameId> waiting_;
    std::map<TaskId, LiveTask> tasks_;
};

} // namespace hexarena
