#pragma once

#include <set>
#include <string>
#include <utility>
#include <vector>

#include "lib/cluster/avoided_nodes.hpp"
#include "lib/cluster/shared_folder.hpp"
#include "lib/cluster/slurm_commands.hpp"
#include "lib/cluster/submitter.hpp"
#include "lib/cluster/task_assignments.hpp"

namespace hexarena {

/// Collects outcomes from the cluster: those that workers publish in the shared folder, and void
/// ones for the games that a task had not finished when it ended.
class OutcomeCollector {
public:
    OutcomeCollector(const Spool& spool, TaskAssignments& assignments, AvoidedNodes& nodes,
                     const Submitter& submitter, const Executor::Warn& warn)
        : spool_(spool), assignments_(assignments), nodes_(nodes), submitter_(submitter),
          warn_(warn) {}

    /// Reads the new outcome files. Duplicates, and outcomes of jobs that have since changed, are
    /// discarded.
    void scan();

    /// Voids the games that a task was playing when it ended. `state` is Slurm's, or empty if Slurm
    /// has forgotten the task.
    ///
    /// If the task finished any game, those that it had not begun wait for another task and use up
    /// no attempt. So a batch that is too long for the time limit still gets played, while tasks
    /// that make no progress are retried only a limited number of times.
    void write_off(const TaskId& id, const std::string& state, int games_at_once);

    /// Returns the outcomes collected since the last call.
    std::vector<GameOutcome> take() { return std::exchange(outcomes_, {}); }

    /// Removes the files that have been read. Call it once their outcomes are stored.
    void clear_away();

private:
    void receive(const OutcomeLabel& label, const OpenGame& game);
    bool is_excused(const TaskId& task, const std::string& node, const std::string& engine);

    const Spool& spool_;
    TaskAssignments& assignments_;
    AvoidedNodes& nodes_;
    const Submitter& submitter_;
    const Executor::Warn& warn_;
    std::set<OutcomeLabel> unstored_;
    std::vector<GameOutcome> outcomes_;
};

} // namespace hexarena
