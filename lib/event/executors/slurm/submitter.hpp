#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "lib/event/config/tournament_config.hpp"
#include "lib/event/executors/executor.hpp"
#include "lib/event/executors/slurm/slurm_settings.hpp"
#include "lib/event/executors/slurm/task_assignments.hpp"

namespace hexarena {

/// Decides how many games a task gets. Unless `games_per_batch` is set, that is some minutes of
/// play, estimated from the clock at first, and from the games themselves once some have been
/// played.
class BatchSizer {
public:
    BatchSizer(const TournamentConfig& config, const SlurmSettings& settings);

    /// Takes the duration of a finished game into account.
    void note(const PlayedGame& game);

    /// The size of a batch when many games are waiting.
    std::size_t full() const;

    /// The size for sharing `games` among `tasks`, so that a short round still uses many nodes.
    std::size_t shared(std::size_t games, std::size_t tasks) const;

private:
    std::optional<int> fixed_;
    std::size_t games_at_once_;
    Seconds target_;
    Seconds game_by_clock_{};
    Seconds played_{};
    int games_played_ = 0;
};

/// Keeps an action from being repeated too often. It is due at first, and after `rest` only once
/// that time has passed.
class Throttle {
public:
    bool is_due() const { return steady_now() >= next_; }
    void rest(Seconds time) { next_ = steady_now() + time; }

private:
    Seconds next_{};
};

/// sbatch's options for one task, except for its job name and array index.
std::vector<std::string> task_options(const SlurmSettings& settings,
                                      const std::string& avoided_nodes = "");

/// Turns waiting games into batches and job arrays, and keeps within `max_tasks`.
class Submitter {
public:
    Submitter(const SlurmSettings& settings, const Spool& spool, TaskAssignments& assignments,
              AvoidedNodes& nodes)
        : settings_(settings), spool_(spool), assignments_(assignments), nodes_(nodes) {}

    /// The serial number of the next job array.
    std::int64_t next_serial() const { return next_serial_; }
    /// Makes later serial numbers higher than that of `array`, which an earlier run submitted.
    void skip(const std::string& array);

    /// Submits the waiting games, unless the last submission was too recent. Throws `SlurmError` if
    /// Slurm refuses, unless waiting may help because the controller is unreachable or our own
    /// tasks have yet to end. After a temporary failure of sbatch it submits nothing more until
    /// squeue has shown whether that array was accepted after all.
    void submit_waiting(const BatchSizer& sizer, const Executor::Warn& warn);

    /// Slurm's numbers for the arrays in `queue` that it accepted only after their games had been
    /// submitted again. Each is returned once.
    std::vector<std::string> take_late_arrays(const SlurmQueue& queue);

private:
    using Batches = std::vector<std::vector<GameId>>;

    struct Array {
        std::string name;
        Batches batches;
        bool was_missed = false; ///< Whether squeue has answered once without it.
    };

    std::size_t array_limit();
    Batches next_batches(std::size_t size);
    void submit_array(const Batches& batches);
    std::string call_sbatch(const Array& array);
    /// Returns false if it is too early to tell.
    bool settle_unconfirmed_array();
    void assign_tasks(const Array& array, const std::string& slurm_id);
    void remove_batches(const Array& array) const;
    void handle_refusal(const SlurmError& refusal, const Executor::Warn& warn);

    const SlurmSettings& settings_;
    const Spool& spool_;
    TaskAssignments& assignments_;
    AvoidedNodes& nodes_;
    Throttle throttle_;
    std::int64_t next_serial_ = 1;
    std::optional<std::size_t> array_limit_;
    /// Lowered when Slurm refuses an array as too large for the user.
    std::size_t most_in_an_array_ = SIZE_MAX;
    /// An array for which sbatch failed in a way that leaves open whether Slurm has it.
    std::optional<Array> unconfirmed_;
    std::set<std::string> abandoned_; ///< The names of unconfirmed arrays that were given up.
    std::string last_refusal_;
    int refusals_while_idle_ = 0;
};

} // namespace hexarena
