#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "lib/event/executors/slurm/submitter.hpp"

namespace hexarena {

/// How long a network file system is given to deliver an outcome's file.
struct FileWaits {
    Seconds incomplete{}; ///< For a file that is cut short or garbled.
    Seconds unreadable{}; ///< For a file or a listing that fails with an error.
};

/// Collects outcomes from the cluster: those that workers publish in the shared folder, and void
/// ones for the games that a task had not finished when it ended.
class OutcomeCollector {
public:
    OutcomeCollector(const Spool& spool, TaskAssignments& assignments, AvoidedNodes& nodes,
                     const Submitter& submitter, const Executor::Warn& warn)
        : OutcomeCollector(spool, assignments, nodes, submitter, warn, {}) {}
    OutcomeCollector(const Spool& spool, TaskAssignments& assignments, AvoidedNodes& nodes,
                     const Submitter& submitter, const Executor::Warn& warn, FileWaits waits)
        : spool_(spool), assignments_(assignments), nodes_(nodes), submitter_(submitter),
          warn_(warn), waits_(waits) {}

    /// Reads the new outcome files. Duplicates, and outcomes of jobs that have since changed, are
    /// discarded.
    ///
    /// A file that cannot be read is tried again at each scan. When its wait is over, the attempt
    /// is void; a damaged file is then removed, but an unreadable one stays until its game has been
    /// played. Throws `ReadFailure` if the folder cannot be listed for as long.
    void scan();

    /// Whether an outcome of the task may be in the folder, and is still being waited for.
    bool awaits_file_of(const TaskId& task) const;
    /// The same for the games that wait for a task, which should then not be submitted yet.
    bool awaits_file_of_waiting_game() const;
    /// Whether the last scan left anything unread, so that the folder must be kept.
    bool has_unread_files() const { return failing_listing_ || !unread_.empty(); }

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
    struct UnreadFile {
        Throttle wait;
        bool is_given_up = false;
    };

    std::optional<std::vector<OutcomeLabel>> list_files();
    void take_in(const OutcomeLabel& label);
    /// Returns false if the file is to be tried again.
    bool read(const OutcomeLabel& label, const OpenGame& game);
    void receive(const OutcomeLabel& label, const OpenGame& game, GameOutcome outcome);
    bool is_excused(const TaskId& task, const std::string& node, const std::string& engine);

    const Spool& spool_;
    TaskAssignments& assignments_;
    AvoidedNodes& nodes_;
    const Submitter& submitter_;
    const Executor::Warn& warn_;
    FileWaits waits_;
    std::set<OutcomeLabel> unstored_;
    std::map<OutcomeLabel, UnreadFile> unread_;
    std::optional<Throttle> failing_listing_; ///< Due when the wait for a listing is over.
    std::vector<GameOutcome> outcomes_;
};

} // namespace hexarena
