#include "lib/cluster/slurm_executor.hpp"

#include <algorithm>
#include <thread>
#include <unordered_map>

#include <fmt/format.h>

#include "lib/messages/phrases.hpp"

namespace hexarena {
namespace {

constexpr Seconds scan_interval{0.5};

} // namespace

SlurmExecutor::SlurmExecutor(SlurmSettings settings, BatchSizer sizer, Database& database)
    : settings_(std::move(settings)), sizer_(sizer), claim_(database, settings_.folder) {}

SlurmExecutor::~SlurmExecutor() {
    const bool is_finished = is_cancelled_ && std::uncaught_exceptions() == 0;
    try {
        if (is_finished || (spool_.list_batches().empty() && spool_.list_outcomes().empty())) {
            claim_.clear_away();
        }
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): a folder that cannot be read stays.
    }
}

void SlurmExecutor::begin(const std::vector<GameJob>& unplayed, const Warn& warn) {
    warn_ = warn;
    for (const GameJob& job : unplayed) {
        board_.expect(job);
    }
    if (const std::vector<TaskId> tasks = spool_.list_batches(); !tasks.empty()) {
        adopt(tasks);
    }
}

void SlurmExecutor::adopt(const std::vector<TaskId>& tasks) {
    SlurmQueue queue;
    try {
        queue = read_queue();
    } catch (const SlurmError& error) {
        throw Error(
            fmt::format("cannot tell which tasks of the last run are left: {}", error.what()));
    }
    std::unordered_map<std::uint64_t, GameId> games;
    for (const auto& [number, game] : board_.games()) {
        games[game.fingerprint] = number;
    }
    for (const TaskId& task : tasks) {
        submitter_.skip(task.array);
        const auto entry = queue.find(task);
        if (entry == queue.end() || entry->second.has_ended()) {
            spool_.remove(task);
            continue;
        }
        std::vector<GameId> owed;
        for (const std::string& line : spool_.read_batch(task)) {
            if (const auto game = games.find(job_fingerprint(line)); game != games.end()) {
                owed.push_back(game->second);
            }
        }
        board_.assign(task, entry->second.task_id, owed);
        board_.task(task).node = entry->second.node;
    }
    for (const auto& [id, task] : board_.take_spent_tasks()) {
        doomed_.push_back(task.slurm_id);
        spool_.remove(id);
    }
    if (!board_.tasks().empty()) {
        warn_(fmt::format("Found {} of the last run in Slurm's queue.",
                          counted(std::ssize(board_.tasks()), "task")));
    }
    polls_.rest(settings_.poll);
}

std::size_t SlurmExecutor::capacity() const {
    return settings_.max_tasks * sizer_.full();
}

void SlurmExecutor::submit(std::vector<GameJob> jobs) {
    for (const GameJob& job : jobs) {
        board_.add(job);
    }
}

std::vector<GameOutcome> SlurmExecutor::collect(Seconds patience) {
    // Here and not after the scan, so that the coordinator has replaced the games that came back.
    if (!is_cancelled_) {
        cancel_doomed();
        submitter_.submit_waiting(sizer_, warn_);
    }
    // The queue is read first: whatever a task has published by its end is then found by the scan.
    const std::optional<SlurmQueue> queue = poll();
    if (queue || scans_.is_due() || is_cancelled_) {
        intake_.scan();
        if (queue) {
            review(*queue);
        }
        retire_spent_tasks();
        scans_.rest(std::min(settings_.poll, scan_interval));
    }
    std::vector<GameOutcome> outcomes = intake_.take();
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
    if (board_.tasks().empty() || !polls_.is_due()) {
        return std::nullopt;
    }
    std::optional<SlurmQueue> queue;
    try {
        queue = read_queue();
    } catch (const SlurmError& error) {
        if (warned_of_.insert(error.what()).second) {
            warn_(fmt::format("Tasks are taken to be alive while {}", error.what()));
        }
    }
    polls_.rest(settings_.poll);
    return queue;
}

void SlurmExecutor::review(const SlurmQueue& queue) {
    for (const auto& [id, known] : board_.tasks()) {
        if (known.games.empty()) {
            continue;
        }
        const auto found = queue.find(id);
        if (found == queue.end()) {
            intake_.write_off(id, "", settings_.games_at_once);
            continue;
        }
        const QueueEntry& entry = found->second;
        LiveTask& task = board_.task(id);
        task.node = entry.node.empty() ? task.node : entry.node;
        if (entry.is_stuck() && warned_of_.insert(entry.reason).second) {
            warn_(fmt::format("Task {} may never start; Slurm's reason is {}.", task.slurm_id,
                              entry.reason));
        }
        // COMPLETING hides how a task ended, usually for a moment, but for long on a dead node.
        if (entry.has_ended() &&
            (entry.state != "COMPLETING" || std::exchange(task.was_ending, true))) {
            if (entry.state == "PENDING") {
                doomed_.push_back(task.slurm_id);
            }
            intake_.write_off(id, entry.state, settings_.games_at_once);
        }
    }
}

void SlurmExecutor::retire_spent_tasks() {
    // A worker stops when its batch goes, so none plays on for games that others have delivered.
    for (const auto& [id, task] : board_.take_spent_tasks()) {
        spool_.remove(id);
    }
}

std::vector<GameId> SlurmExecutor::withdraw(const GameTest& selected) {
    for (const auto& [id, task] : board_.tasks()) {
        const bool is_doomed = task.node.empty() ? std::ranges::any_of(task.games, selected)
                                                 : std::ranges::all_of(task.games, selected);
        if (is_doomed && !task.games.empty()) {
            doomed_.push_back(task.slurm_id);
            for (const GameId game : std::set(task.games)) {
                board_.requeue(game);
            }
        }
    }
    std::vector<GameId> withdrawn;
    std::ranges::copy_if(board_.waiting(), std::back_inserter(withdrawn), selected);
    for (const GameId game : withdrawn) {
        board_.release(game);
    }
    return withdrawn;
}

void SlurmExecutor::cancel() {
    withdraw([](GameId) { return true; });
    is_cancelled_ = true;
    cancel_doomed();
}

void SlurmExecutor::cancel_doomed() {
    try {
        cancel_jobs(std::exchange(doomed_, {}));
    } catch (const SlurmError& error) {
        warn_(fmt::format("Tasks that are no longer needed will stop after their present game, "
                          "since {}",
                          error.what()));
    }
}

} // namespace hexarena
