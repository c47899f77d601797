#include "lib/event/executors/slurm/task_assignments.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <range/v3/view/map.hpp>

namespace hexarena {

void TaskAssignments::expect(const GameJob& job) {
    if (const auto [entry, is_new] = games_.try_emplace(job.game); is_new) {
        OpenGame& game = entry->second;
        game.line = writer_.line(job);
        game.fingerprint = job_fingerprint(game.line);

        for (const Seat seat : both_seats) {
            game.engines[seat] = job.entrants[seat].engine.name;
        }
    }
}

void TaskAssignments::expect_left(const GameJob& job) {
    expect(job);
    OpenGame& game = games_.at(job.game);
    game.earlier_fingerprint = job_fingerprint(as_version_1(game.line));
}

void TaskAssignments::expect_earlier(const std::string& line) {
    const auto unconfined = [](GameJob job) {
        for (Entrant& entrant : job.entrants.values) {
            entrant.engine.launch.confinement = {};
        }
        return job;
    };
    const GameJob earlier = unconfined(parse_job(line));
    if (const auto game = games_.find(earlier.game);
        game != games_.end() && unconfined(parse_job(game->second.line)) == earlier) {
        game->second.earlier_fingerprint = job_fingerprint(line);
    }
}

void TaskAssignments::add(const GameJob& job) {
    expect(job);
    if (!games_.at(job.game).task) {
        waiting_.insert(job.game);
    }
}

const OpenGame* TaskAssignments::find(const OutcomeLabel& label) const {
    const auto found = games_.find(label.game);
    const bool fits =
        found != games_.end() && (found->second.fingerprint == label.fingerprint ||
                                  found->second.earlier_fingerprint == label.fingerprint);
    return fits ? &found->second : nullptr;
}

void TaskAssignments::assign(const TaskId& task, const std::string& slurm_id,
                             const std::vector<GameId>& games) {
    for (const GameId game : games) {
        release(game);
        games_.at(game).task = task;
    }
    tasks_[task] = {.slurm_id = slurm_id, .games = {games.begin(), games.end()}};
}

void TaskAssignments::requeue(GameId game) {
    release(game);
    waiting_.insert(game);
}

void TaskAssignments::release(GameId game) {
    if (const auto task = std::exchange(games_.at(game).task, std::nullopt)) {
        tasks_.at(*task).games.erase(game);
    }
    waiting_.erase(game);
}

void TaskAssignments::close(GameId game) {
    release(game);
    games_.erase(game);
}

std::map<TaskId, LiveTask> TaskAssignments::take_spent_tasks() {
    std::map<TaskId, LiveTask> spent;
    for (auto task = tasks_.begin(); task != tasks_.end();) {
        if (task->second.games.empty()) {
            spent.insert(tasks_.extract(task++));
        } else {
            ++task;
        }
    }
    return spent;
}

AvoidedNodes::Verdict AvoidedNodes::note_failure(const std::string& node, const std::string& engine,
                                                 std::int64_t serial, std::int64_t next_serial) {
    if (has_given_up_ || node.empty()) {
        return Verdict::counts;
    }
    const auto [entry, is_new] = failures_.try_emplace(node, Failure{engine, next_serial});
    if (is_new) {
        return Verdict::now_avoided;
    }
    return serial < entry->second.first_excluding_serial ? Verdict::excused : Verdict::counts;
}

void AvoidedNodes::note_game(const std::string& node, const PerSeat<std::string>& engines) {
    const auto found = failures_.find(node);
    if (found != failures_.end() &&
        (found->second.engine.empty() ||
         std::ranges::count(engines.values, found->second.engine) > 0)) {
        failures_.erase(found);
    }
}

std::string AvoidedNodes::avoided() const {
    return fmt::format("{}", fmt::join(ranges::views::keys(failures_), ","));
}

void AvoidedNodes::give_up() {
    has_given_up_ = true;
    failures_.clear();
}

} // namespace hexarena
