#pragma once

#include "lib/cluster/submitter.hpp"

namespace hexarena {

/// Turns what tasks leave behind into outcomes: the files they publish, and the games they owe
/// when they end.
class OutcomeCollector {
public:
    OutcomeCollector(const Spool& spool, TaskAssignments& assignments, AvoidedNodes& nodes,
                     const Submitter& submitter, const Executor::Warn& warn)
        : spool_(spool), assignments_(assignments), nodes_(nodes), submitter_(submitter),
          warn_(warn) {}

    /// Reads the new files. Repeats, and answers to jobs that have changed, are thrown away.
    void scan();

    /// Voids what a task that has ended was playing. `state` is empty if Slurm has forgotten it.
    ///
    /// Games that it had not begun wait for another task and use up no attempt, provided that it
    /// played any at all: so a batch too long for the time limit still gets played, and failure
    /// without progress is still bounded.
    void write_off(const TaskId& id, const std::string& state, int games_at_once);

    std::vector<GameOutcome> take() { return std::exchange(outcomes_, {}); }

    /// Removes the files of all that was read.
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
