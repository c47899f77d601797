#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "lib/event/executors/slurm/outcome_collector.hpp"

namespace hexarena {

/// Plays jobs on a Slurm cluster, through a shared folder. All lasting state is in that folder and
/// in Slurm's queue, so tasks keep playing if the run dies, and its next run adopts them.
class SlurmExecutor final : public Executor {
public:
    SlurmExecutor(SlurmSettings settings, BatchSizer sizer, Database& database);
    /// Removes the folder, unless it may still hold or receive games.
    ~SlurmExecutor() override;

    void begin(const std::vector<GameJob>& unplayed, const Warn& warn) override;
    std::size_t capacity() const override;
    void submit(std::vector<GameJob> jobs) override;
    std::vector<GameOutcome> collect(Seconds patience) override;
    void acknowledge() override { collector_.clear_away(); }
    /// Cancels each running task whose remaining games are all selected, and each queued task that
    /// has a selected game.
    std::vector<GameId> withdraw(const GameTest& selected) override;
    void cancel() override;

private:
    static FileWaits file_waits(Seconds poll);

    /// Takes over the tasks of the last run, unless the last try was too recent.
    void try_to_adopt();
    void adopt(const std::vector<TaskId>& tasks);
    std::optional<SlurmQueue> poll();
    void check_tasks_against(const SlurmQueue& queue);
    void remove_finished_tasks();
    /// Returns false after a temporary failure, and then keeps the tasks for the next call.
    bool cancel_unwanted_tasks();
    void warn_once(const std::string& warning);

    SlurmSettings settings_;
    BatchSizer sizer_;
    SpoolClaim claim_;
    const Spool& spool_ = claim_.spool();
    Warn warn_;
    TaskAssignments assignments_;
    AvoidedNodes nodes_;
    Submitter submitter_{settings_, spool_, assignments_, nodes_};
    OutcomeCollector collector_{spool_,     assignments_, nodes_,
                                submitter_, warn_,        file_waits(settings_.poll)};

    Throttle scans_;
    Throttle polls_;
    Throttle cancellations_;
    std::vector<std::string> to_cancel_; ///< Slurm's numbers for tasks that are to be cancelled.
    std::set<std::string> warned_of_;
    int failed_adoptions_ = 0;
    bool has_adopted_ = false;
    bool is_cancelled_ = false;
};

} // namespace hexarena
