#pragma once

#include "lib/cluster/avoided_nodes.hpp"
#include "lib/cluster/batch_sizer.hpp"
#include "lib/cluster/task_assignments.hpp"
#include "lib/core/seconds.hpp"
#include "lib/job/executor.hpp"

namespace hexarena {

/// Keeps something from being done too often. It is due at first.
class Throttle {
public:
    bool is_due() const { return now() >= next_; }
    void rest(Seconds time) { next_ = now() + time; }

private:
    static Seconds now() { return std::chrono::steady_clock::now().time_since_epoch(); }

    Seconds next_{};
};

/// sbatch's options for one task, but for its name and index.
std::vector<std::string> task_options(const SlurmSettings& settings,
                                      const std::string& avoided_nodes = "");

/// Turns waiting games into batches and job arrays, and keeps within `max_tasks`.
class Submitter {
public:
    Submitter(const SlurmSettings& settings, const Spool& spool, TaskAssignments& assignments,
              AvoidedNodes& nodes)
        : settings_(settings), spool_(spool), assignments_(assignments), nodes_(nodes) {}

    /// The serial number of the next array. Those of an earlier run must be skipped.
    std::int64_t next_serial() const { return next_serial_; }
    void skip(const std::string& array);

    /// Does nothing if it was called a moment ago. A refusal is thrown as `SlurmError`, unless
    /// waiting may help: because the controller is out of reach, or tasks of ours have yet to end.
    void submit_waiting(const BatchSizer& sizer, const Executor::Warn& warn);

private:
    using Batches = std::vector<std::vector<GameId>>;

    std::size_t array_limit();
    Batches next_batches(std::size_t size);
    void submit_array(const Batches& batches);
    std::string call_sbatch(const std::string& array, std::size_t tasks);
    void handle_refusal(const SlurmError& refusal, const Executor::Warn& warn);

    const SlurmSettings& settings_;
    const Spool& spool_;
    TaskAssignments& assignments_;
    AvoidedNodes& nodes_;
    Throttle throttle_;
    std::int64_t next_serial_ = 1;
    std::optional<std::size_t> array_limit_;
    std::size_t most_in_an_array_ = SIZE_MAX; ///< Lowered when a limit on the user is met.
    std::string last_refusal_;
    int refusals_while_idle_ = 0;
};

} // namespace hexarena
