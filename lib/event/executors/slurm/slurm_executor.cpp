#include "lib/event/executors/slurm/slurm_executor.hpp"

#include <exception>
#include <thread>

#include <fmt/format.h>

#include "lib/base/messages/phrases.hpp"

namespace hexarena {
namespace {

constexpr Seconds scan_interval{0.5};

} // namespace

SlurmExecutor::SlurmExecutor(SlurmSettings settings, BatchSizer sizer, Database& database)
    : settings_(std::move(settings)), sizer_(sizer), claim_(database, settings_.folder) {}

SlurmExecutor::~SlurmExecutor() {
    const bool is_finished =
        is_cancelled_ && std::uncaught_exceptions() == 0 && !collector_.has_unread_files();
    try {
        if (is_finished || (spool_.list_batches().empty() && spool_.list_outcomes().empty())) {
            claim_.clear_away();
        }
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): a folder that cannot be read stays.
    }
}

FileWaits SlurmExecutor::file_waits(Seconds poll) {
    constexpr Seconds longest_nfs_caching{60};
    const Seconds wait = most_passing_failures * poll;
    return {.incomplete = wait, .unreadable = std::max(wait, longest_nfs_caching)};
}

void SlurmExecutor::begin(const std::vector<GameJob>& unplayed, const Warn& warn) {
    warn_ = warn;
    for (const GameJob& job : unplayed) {
        assignments_.expect_left(job);
    }
    try_to_adopt();
}

void SlurmExecutor::try_to_adopt() {
    if (!polls_.is_due()) {
        return;
    }
    const auto wait_or_give_up = [this](const Error& error, bool may_pass) {
        if (!may_pass || ++failed_adoptions_ == most_passing_failures) {
            throw Error(
                fmt::format("cannot tell which tasks of the last run are left: {}", error.what()));
        }
        warn_once(fmt::format("Nothing is submitted until the tasks of the last run are known: {}",
                              error.what()));
        polls_.rest(settings_.poll);
    };
    try {
        if (const std::vector<TaskId> tasks = spool_.list_batches(); !tasks.empty()) {
            adopt(tasks);
        }
        spool_.write_cluster(settings_.cluster);
        has_adopted_ = true;
        scans_ = {}; // What the ended tasks have played must be found before anything is submitted.
    } catch (const SlurmError& error) {
        wait_or_give_up(error, error.is_passing());
    } catch (const ReadFailure& failure) {
        wait_or_give_up(failure, true);
    }
}

void SlurmExecutor::adopt(const std::vector<TaskId>& tasks) {
    const std::string cluster = spool_.read_cluster().value_or(settings_.cluster);
    const SlurmQueue queue = read_queue(cluster);
    std::unordered_map<std::uint64_t, GameId> games;
    for (const auto& [number, game] : assignments_.games()) {
        games[game.fingerprint] = games[game.earlier_fingerprint.value_or(game.fingerprint)] =
            number;
    }
    for (const TaskId& task : tasks) {
        submitter_.skip(task.array);
        try {
            for (const std::string& line : spool_.read_batch(task)) {
                if (!games.contains(job_fingerprint(line))) {
                    assignments_.expect_earlier(line);
                }
            }
        } catch (const Error&) { // NOLINT(bugprone-empty-catch): its games are played again
        }
        const auto entry = queue.find(task);
        if (entry == queue.end() || entry->second.has_ended()) {
            spool_.remove(task);
            continue;
        }
        std::vector<GameId> assigned;
        for (const std::string& line : spool_.read_batch(task)) {
            if (const auto game = games.find(job_fingerprint(line)); game != games.end()) {
                assigned.push_back(game->second);
            }
        }
        assignments_.assign(task, entry->second.task_id, assigned);
        assignments_.task(task).node = entry->second.node;
        if (std::exchange(settings_.cluster, cluster) != cluster) {
            warn_(fmt::format("This run stays on {}, which has tasks of the last run.",
                              cluster.empty() ? "the default cluster" : "the cluster " + cluster));
        }
    }
    for (const auto& [id, task] : assignments_.take_spent_tasks()) {
        to_cancel_.push_back(task.slurm_id);
        spool_.remove(id);
    }
    if (!assignments_.tasks().empty()) {
        warn_(fmt::format("Found {} of the last run in Slurm's queue.",
                          counted(std::ssize(assignments_.tasks()), "task")));
    }
    polls_.rest(settings_.poll);
}

std::size_t SlurmExecutor::capacity() const {
    return settings_.max_tasks * sizer_.full();
}

void SlurmExecutor::submit(std::vector<GameJob> jobs) {
    for (const GameJob& job : jobs) {
        assignments_.add(job);
    }
}

std::vector<GameOutcome> SlurmExecutor::collect(Seconds patience) {
    // Submitting here, and not after the scan, lets the run first replace the games that
    // came back.
    if (!is_cancelled_) {
        if (cancellations_.is_due()) {
            cancel_unwanted_tasks();
        }
        if (!has_adopted_) {
            try_to_adopt();
        } else if (!collector_.awaits_file_of_waiting_game()) {
            submitter_.submit_waiting(sizer_, warn_);
        }
    }
    // The queue is read first: whatever a task has published by its end is then found by the scan.
    const std::optional<SlurmQueue> queue = poll();
    if (queue || scans_.is_due() || is_cancelled_) {
        collector_.scan();
        if (queue) {
            check_tasks_against(*queue);
            std::ranges::move(submitter_.take_late_arrays(*queue), std::back_inserter(to_cancel_));
        }
        remove_finished_tasks();
        scans_.rest(std::min(settings_.poll, scan_interval));
    }
    std::vector<GameOutcome> outcomes = collector_.take();
    for (const GameOutcome& outcome : outcomes) {
        if (outcome.played) {
            sizer_.note(*outcome.played);
        }
    }
    if (outcomes.empty()) {
        std::this_thread::sleep_for(patience);
    }
    return outcomes;
}

std::optional<SlurmQueue> SlurmExecutor::poll() {
    if (assignments_.tasks().empty() || !polls_.is_due()) {
        return std::nullopt;
    }
    std::optional<SlurmQueue> queue;
    try {
        queue = read_queue(settings_.cluster);
    } catch (const SlurmError& error) {
        warn_once(fmt::format("Tasks are taken to be alive while {}", error.what()));
    }
    polls_.rest(settings_.poll);
    return queue;
}

void SlurmExecutor::check_tasks_against(const SlurmQueue& queue) {
    for (const auto& [id, known] : assignments_.tasks()) {
        if (known.games.empty() || collector_.awaits_file_of(id)) {
            continue;
        }
        const auto found = queue.find(id);
        if (found == queue.end()) {
            collector_.write_off(id, "", settings_.games_at_once);
            continue;
        }
        const QueueEntry& entry = found->second;
        LiveTask& task = assignments_.task(id);
        task.node = entry.node.empty() ? task.node : entry.node;
        if (entry.is_stuck() && warned_of_.insert(entry.reason).second) {
            warn_(fmt::format("Task {} may never start; Slurm's reason is {}.", task.slurm_id,
                              entry.reason));
        }
        // A worker that succeeded has published every outcome, though a cached listing may lack
        // some.
        if (entry.state == "COMPLETED" && ++task.polls_since_completion < most_passing_failures) {
            continue;
        }
        // COMPLETING hides how a task ended, usually for a moment, but for long on a dead node.
        if (entry.has_ended() &&
            (entry.state != "COMPLETING" || std::exchange(task.was_ending, true))) {
            if (entry.state == "PENDING") {
                to_cancel_.push_back(task.slurm_id);
            }
            collector_.write_off(id, entry.state, settings_.games_at_once);
        }
    }
}

void SlurmExecutor::remove_finished_tasks() {
    // A worker stops when its batch file is removed, so it does not go on with games that other
    // tasks have delivered.
    for (const auto& [id, task] : assignments_.take_spent_tasks()) {
        spool_.remove(id);
    }
}

std::vector<GameId> SlurmExecutor::withdraw(const GameTest& selected) {
    for (const auto& [id, task] : assignments_.tasks()) {
        const bool is_unwanted = task.node.empty() ? std::ranges::any_of(task.games, selected)
                                                   : std::ranges::all_of(task.games, selected);
        if (is_unwanted && !task.games.empty()) {
            to_cancel_.push_back(task.slurm_id);
            for (const GameId game : std::set(task.games)) {
                assignments_.requeue(game);
            }
        }
    }
    std::vector<GameId> withdrawn;
    std::ranges::copy_if(assignments_.waiting(), std::back_inserter(withdrawn), selected);
    for (const GameId game : withdrawn) {
        assignments_.release(game);
    }
    return withdrawn;
}

void SlurmExecutor::cancel() {
    withdraw([](GameId) { return true; });
    is_cancelled_ = true;
    // The organiser is waiting for the run to end, so these tries are few and close together.
    constexpr int most_tries = 3;
    for (int tries = 1; !cancel_unwanted_tasks() && tries < most_tries; ++tries) {
        std::this_thread::sleep_for(std::min(settings_.poll, Seconds(1)));
    }
}

bool SlurmExecutor::cancel_unwanted_tasks() {
    try {
        cancel_jobs(to_cancel_, settings_.cluster);
    } catch (const SlurmError& error) {
        warn_once(fmt::format("Tasks that are no longer needed may play one more game, since {}",
                              error.what()));
        if (error.is_passing()) {
            cancellations_.rest(settings_.poll);
            return false;
        }
    }
    to_cancel_.clear();
    return true;
}

void SlurmExecutor::warn_once(const std::string& warning) {
    if (warned_of_.insert(warning).second) {
        warn_(warning);
    }
}

} // namespace hexarena
