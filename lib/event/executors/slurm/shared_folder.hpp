#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "lib/event/executors/slurm/slurm_commands.hpp"
#include "lib/event/store/database.hpp"
#include "lib/event/terms/game_job.hpp"

namespace hexarena {

/// A hash of a job's line of JSON, which distinguishes it from another job with the same game
/// number.
std::uint64_t job_fingerprint(std::string_view line);

/// The parts of the name of an outcome's file.
struct OutcomeLabel {
    TaskId task;
    GameId game = 0;
    std::uint64_t fingerprint = 0;

    auto operator<=>(const OutcomeLabel&) const = default;
};

/// The file system failed to give a file or a listing, which says nothing about its contents.
class ReadFailure : public Error {
public:
    using Error::Error;
};

/// The spool: the folder that one tournament shares with the nodes. Each file has one writer, and
/// appears atomically. The functions that read or list throw `ReadFailure`.
///
///     task.sh                                   what sbatch is given
///     cluster                                   the name of the cluster that has the tasks
///     ARRAY/INDEX.jobs                          a batch: one job a line
///     ARRAY/INDEX.log                           what its worker printed
///     outcomes/ARRAY.INDEX.GAME.FINGERPRINT     one outcome
class Spool {
public:
    explicit Spool(std::filesystem::path root) : root_(std::move(root)) {}

    /// The spool that contains a batch file, and the batch's task. Throws `UsageError` if the path
    /// is not that of a batch.
    static std::pair<Spool, TaskId> around(const std::filesystem::path& batch);

    const std::filesystem::path& root() const { return root_; }

    /// Makes the folders and the script.
    void prepare() const;

    /// The last arguments of sbatch: the script and its arguments, with which each task of `array`
    /// runs `worker` on its batch.
    std::vector<std::string> script_call(const std::string& array,
                                         const std::filesystem::path& worker,
                                         int games_at_once) const;

    /// A unique name for a job array, which sorts after the names with a lower `serial`.
    static std::string array_name(std::int64_t serial);
    /// The serial number in an array's name, or 0 if the name is not one of ours.
    static std::int64_t serial_of(const std::string& array);

    void write_cluster(const std::string& cluster) const;
    /// Returns nothing if no cluster is recorded, as in the spool of an earlier release.
    std::optional<std::string> read_cluster() const;

    void write_batch(const TaskId& task, std::string_view lines) const;
    bool has_batch(const TaskId& task) const;
    std::vector<std::string> read_batch(const TaskId& task) const;
    /// The tasks that have a batch file, in the order of submission.
    std::vector<TaskId> list_batches() const;
    /// What a task's worker printed. Returns nothing if the task never reached the folder, and an
    /// empty text if its log cannot be read.
    std::optional<std::string> read_log(const TaskId& task) const;

    void publish(const OutcomeLabel& label, const GameOutcome& outcome) const;
    std::vector<OutcomeLabel> list_outcomes() const;
    /// Throws a plain `Error` if what was read is not that outcome.
    GameOutcome read_outcome(const OutcomeLabel& label) const;

    /// These never throw, since a file that cannot be removed does no harm.
    void remove(const TaskId& task) const;
    void remove(const OutcomeLabel& label) const;
    void remove_all() const;

private:
    std::filesystem::path file_of(const TaskId& task, std::string_view extension) const;
    std::filesystem::path file_of(const OutcomeLabel& label) const;

    std::filesystem::path root_;
};

/// The path of a tournament's spool, or of a link to it: `DATABASE.slurm/UID`. The UID keeps apart
/// the games of databases that reuse a name or share a folder.
std::filesystem::path spool_path(Database& database);

/// A coordinator's exclusive lock on its spool.
class SpoolClaim {
public:
    /// Locks the spool that an earlier run left, or creates one: in `folder`, or beside the
    /// database if that is empty. Throws `UsageError` if a copy of the database is using it.
    SpoolClaim(Database& database, const std::filesystem::path& folder);

    const Spool& spool() const { return spool_; }

    /// Removes the spool and any link to it.
    void clear_away();

private:
    std::filesystem::path path_;
    Spool spool_;
    Descriptor lock_;
};

} // namespace hexarena
