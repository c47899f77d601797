#pragma once

#include <filesystem>

#include "lib/cluster/slurm.hpp"
#include "lib/values/game_job.hpp"

namespace hexarena {

/// Tells a job from another with the same game number. Takes the job's line of JSON.
std::uint64_t job_fingerprint(std::string_view line);

/// What the name of an outcome's file says.
struct OutcomeLabel {
    TaskId task;
    GameId game = 0;
    std::uint64_t fingerprint = 0;

    auto operator<=>(const OutcomeLabel&) const = default;
};

/// The folder that one tournament shares with the nodes. Each file has one writer, and appears
/// whole or not at all.
///
///     task.sh                                   what sbatch is given
///     ARRAY/INDEX.jobs                          a batch: one job a line
///     ARRAY/INDEX.log                           what its worker printed
///     outcomes/ARRAY.INDEX.GAME.FINGERPRINT     one outcome
class Spool {
public:
    explicit Spool(std::filesystem::path root) : root_(std::move(root)) {}

    /// The spool that a batch file lies in, and its task. Throws `UsageError` for any other path.
    static std::pair<Spool, TaskId> around(const std::filesystem::path& batch);

    const std::filesystem::path& root() const { return root_; }

    /// Makes the folders and the script.
    void prepare() const;

    /// The end of sbatch's arguments, with which each task of `array` has `worker` play its batch.
    std::vector<std::string> script_call(const std::string& array,
                                         const std::filesystem::path& worker,
                                         int games_at_once) const;

    /// A name for an array, unlike any other, that sorts after those of lower `serial`.
    static std::string array_name(std::int64_t serial);
    static std::int64_t serial_of(const std::string& array);

    void write_batch(const TaskId& task, std::string_view lines) const;
    bool has_batch(const TaskId& task) const;
    std::vector<std::string> read_batch(const TaskId& task) const;
    /// In the order of submission.
    std::vector<TaskId> list_batches() const;
    /// Nothing if the task never reached the folder.
    std::optional<std::string> read_log(const TaskId& task) const;

    void publish(const OutcomeLabel& label, const GameOutcome& outcome) const;
    std::vector<OutcomeLabel> list_outcomes() const;
    /// Throws `Error` if it is damaged.
    GameOutcome read_outcome(const OutcomeLabel& label) const;

    /// These never throw: what cannot be removed is in nobody's way.
    void remove(const TaskId& task) const;
    void remove(const OutcomeLabel& label) const;
    void remove_all() const;

private:
    std::filesystem::path file_of(const TaskId& task, std::string_view extension) const;
    std::filesystem::path file_of(const OutcomeLabel& label) const;

    std::filesystem::path root_;
};

} // namespace hexarena
