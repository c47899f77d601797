#include "lib/event/executors/slurm/shared_folder.hpp"

#include <algorithm>
#include <system_error>

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/core/random.hpp"
#include "lib/base/os/file.hpp"
#include "lib/base/os/host.hpp"
#include "lib/event/executors/job_json.hpp"
#include "lib/event/store/queries.hpp"

namespace hexarena {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view array_prefix = "hexarena-";

// Paths come as arguments, so that neither the shell nor Slurm's filename patterns read them. A
// new batch may take a moment to appear on a node, and listing its folders refreshes their cache.
constexpr std::string_view task_script = R"(#!/bin/sh
batch=$2/${SLURM_ARRAY_TASK_ID:-0}
for try in 1 2 3 4 5 6 7 8 9 10; do
    test -f "$batch.jobs" && break
    ls "${2%/*}" "$2" >/dev/null 2>&1
    sleep 1
done
test -f "$batch.jobs" && exec "$1" worker "$batch.jobs" --concurrency "$3" >"$batch.log" 2>&1
)";

/// The names of the entries of a folder. A missing folder has none.
std::vector<std::string> names_in(const fs::path& folder) {
    std::vector<std::string> names;
    std::error_code cause;
    for (fs::directory_iterator entry(folder, cause), end; !cause && entry != end;
         entry.increment(cause)) {
        names.push_back(entry->path().filename());
    }
    if (cause && cause != std::errc::no_such_file_or_directory) {
        throw ReadFailure(fmt::format("cannot read {}: {}", folder.string(), cause.message()));
    }
    return names;
}

std::string read_shared_file(const fs::path& path) {
    try {
        return read_file(path);
    } catch (const Error& error) {
        throw ReadFailure(error.what());
    }
}

/// False only if the file system says that there is no such file, and not if it fails to answer.
bool may_exist(const fs::path& path) {
    std::error_code unknown;
    return status(path, unknown).type() != fs::file_type::not_found;
}

void make_folders(const fs::path& folder) {
    if (std::error_code cause; !create_directories(folder, cause) && cause) {
        throw Error(fmt::format("cannot make {}: {}", folder.string(), cause.message()));
    }
}

std::optional<TaskId> task_of_batch(const fs::path& batch) {
    const std::string array = batch.parent_path().filename();
    const auto index = parse_number<int>(batch.stem().string());
    if (!index || batch.extension() != ".jobs" || Spool::serial_of(array) == 0) {
        return std::nullopt;
    }
    return TaskId{array, *index};
}

std::optional<OutcomeLabel> parse_outcome_label(std::string_view name) {
    const std::vector<std::string_view> parts = split(name, '.');
    if (parts.size() != 4) {
        return std::nullopt;
    }
    const auto index = parse_number<int>(parts[1]);
    const auto game = parse_number<GameId>(parts[2]);
    const auto fingerprint = parse_number<std::uint64_t>(parts[3]);
    if (!index || !game || !fingerprint) {
        return std::nullopt;
    }
    return OutcomeLabel{{std::string(parts[0]), *index}, *game, *fingerprint};
}

std::filesystem::path find_or_make_spool(const std::filesystem::path& path,
                                         const std::filesystem::path& folder) {
    try {
        if (!exists(path)) {
            remove(path); // It may be a link to a folder that was removed.
            create_directories(path.parent_path());
            create_directories(folder.empty() ? path : folder / path.filename());
            if (!exists(path)) {
                create_directory_symlink(folder / path.filename(), path);
            }
        }
        return canonical(path);
    } catch (const std::filesystem::filesystem_error& error) {
        throw Error(fmt::format("cannot make {}, to share with the nodes: {}",
                                error.path1().string(), error.code().message()));
    }
}

} // namespace

std::uint64_t job_fingerprint(std::string_view line) {
    return derive_seed(0, trim(line));
}

std::pair<Spool, TaskId> Spool::around(const fs::path& batch) {
    const fs::path path = absolute(batch).lexically_normal();
    const auto task = task_of_batch(path);
    if (!task) {
        throw UsageError(batch.string() + " is not a batch that hex-tourney run has written");
    }
    return {Spool(path.parent_path().parent_path()), *task};
}

void Spool::prepare() const {
    make_folders(root_ / "outcomes");
    write_file(root_ / "task.sh", task_script);
}

std::vector<std::string> Spool::script_call(const std::string& array, const fs::path& worker,
                                            int games_at_once) const {
    return {root_ / "task.sh", worker, root_ / array, std::to_string(games_at_once)};
}

std::string Spool::array_name(std::int64_t serial) {
    return fmt::format("{}{:07}-{}", array_prefix, serial, unique_name().substr(0, 10));
}

std::int64_t Spool::serial_of(const std::string& array) {
    return array.starts_with(array_prefix)
               ? parse_number<std::int64_t>(split(array, '-')[1]).value_or(0)
               : 0;
}

void Spool::write_cluster(const std::string& cluster) const {
    write_file(root_ / "cluster", cluster);
}

std::optional<std::string> Spool::read_cluster() const {
    const fs::path file = root_ / "cluster";
    return may_exist(file) ? std::optional(read_shared_file(file)) : std::nullopt;
}

void Spool::write_batch(const TaskId& task, std::string_view lines) const {
    make_folders(root_ / task.array);
    // Jobs hold the engines' environments. A file system that has no permissions is no failure.
    std::error_code unsupported;
    permissions(root_ / task.array, fs::perms::owner_all, unsupported);
    write_file(file_of(task, "jobs"), lines);
}

bool Spool::has_batch(const TaskId& task) const {
    return may_exist(file_of(task, "jobs"));
}

std::vector<std::string> Spool::read_batch(const TaskId& task) const {
    const std::string text = read_shared_file(file_of(task, "jobs"));
    if (!text.ends_with('\n')) {
        throw ReadFailure(file_of(task, "jobs").string() + " is cut short");
    }
    const std::vector<std::string_view> lines = split(trim(text), '\n');
    return {lines.begin(), lines.end()};
}

std::vector<TaskId> Spool::list_batches() const {
    std::vector<TaskId> tasks;
    for (const std::string& array : names_in(root_)) {
        if (serial_of(array) == 0) {
            continue;
        }
        for (const std::string& name : names_in(root_ / array)) {
            if (const auto task = task_of_batch(root_ / array / name)) {
                tasks.push_back(*task);
            }
        }
    }
    std::ranges::sort(tasks);
    return tasks;
}

std::optional<std::string> Spool::read_log(const TaskId& task) const {
    try {
        return read_file(file_of(task, "log"));
    } catch (const Error&) {
        return may_exist(file_of(task, "log")) ? std::optional(std::string()) : std::nullopt;
    }
}

void Spool::publish(const OutcomeLabel& label, const GameOutcome& outcome) const {
    write_file(file_of(label), to_json_line(outcome));
}

std::vector<OutcomeLabel> Spool::list_outcomes() const {
    std::vector<OutcomeLabel> labels;
    for (const std::string& name : names_in(root_ / "outcomes")) {
        if (auto label = parse_outcome_label(name)) {
            labels.push_back(std::move(*label));
        }
    }
    std::ranges::sort(labels, {}, &OutcomeLabel::game);
    return labels;
}

GameOutcome Spool::read_outcome(const OutcomeLabel& label) const {
    GameOutcome outcome = parse_outcome(read_shared_file(file_of(label)));
    if (outcome.game != label.game) {
        throw Error(fmt::format("the outcome is that of game {}", outcome.game));
    }
    return outcome;
}

void Spool::remove(const TaskId& task) const {
    std::error_code ignored;
    fs::remove(file_of(task, "jobs"), ignored);
    fs::remove(file_of(task, "log"), ignored);
    fs::remove(root_ / task.array, ignored); // This succeeds once the array has no task left.
}

void Spool::remove(const OutcomeLabel& label) const {
    std::error_code ignored;
    fs::remove(file_of(label), ignored);
}

void Spool::remove_all() const {
    // A worker that is being cancelled may add a last file meanwhile.
    std::error_code cause;
    for (int tries = 0; tries == 0 || (cause && tries < 3); ++tries) {
        fs::remove_all(root_, cause);
    }
}

fs::path Spool::file_of(const TaskId& task, std::string_view extension) const {
    return root_ / fmt::format("{}/{}.{}", task.array, task.index, extension);
}

fs::path Spool::file_of(const OutcomeLabel& label) const {
    return root_ / fmt::format("outcomes/{}.{}.{}.{}", label.task.array, label.task.index,
                               label.game, label.fingerprint);
}

std::filesystem::path spool_path(Database& database) {
    return (canonical(database.path()) += ".slurm") / load_uid(database);
}

SpoolClaim::SpoolClaim(Database& database, const std::filesystem::path& folder)
    : path_(spool_path(database)), spool_(find_or_make_spool(path_, folder)) {
    auto lock = try_to_lock(spool_.root() / "lock");
    if (!lock) {
        throw UsageError(fmt::format("{} is in use by a copy of {}; give one of them another "
                                     "\"folder\"",
                                     spool_.root().string(), database.path().string()));
    }
    lock_ = std::move(*lock);
    spool_.prepare();
}

void SpoolClaim::clear_away() {
    lock_.close(); // NFS cannot remove a folder while a file in it is open.
    spool_.remove_all();
    std::error_code ignored;
    remove(path_, ignored);
    remove(path_.parent_path(), ignored);
}

} // namespace hexarena
