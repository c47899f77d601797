#include "lib/event/executors/executor_kinds.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/base/settings/setting.hpp"
#include "lib/event/store/database.hpp"

namespace hexarena {
namespace {

constexpr std::array<const char*, 4> task_state_names{"queued", "running", "ended", "unknown"};

struct TaskTotals {
    int tasks = 0;
    int games = 0;
    std::set<std::string> details;
};

std::array<TaskTotals, task_state_names.size()> totals_by_state(const RemoteWork& work) {
    std::array<TaskTotals, task_state_names.size()> totals;
    for (const RemoteTask& task : work.tasks) {
        TaskTotals& total = totals[static_cast<std::size_t>(task.state)];
        ++total.tasks;
        total.games += task.games;
        if (const std::string& detail = task.reason.empty() ? task.host : task.reason;
            !detail.empty() && detail != "None") {
            total.details.insert(detail);
        }
    }
    return totals;
}

std::vector<std::string> names_of(const std::vector<ExecutorKind>& kinds) {
    std::vector<std::string> names(kinds.size());
    std::ranges::transform(kinds, names.begin(), &ExecutorKind::name);
    return names;
}

} // namespace

Table remote_work_table(const RemoteWork& work, int stored) {
    Table table{.headings = {"Cluster", "Tasks", "Games", "Detail"}};
    const auto totals = totals_by_state(work);
    for (std::size_t state = 0; state < totals.size(); ++state) {
        const TaskTotals& total = totals[state];
        if (total.tasks > 0 || static_cast<RemoteTask::State>(state) < RemoteTask::State::ended) {
            table.rows.push_back({task_state_names[state], total.tasks, total.games,
                                  some_of({total.details.begin(), total.details.end()})});
        }
    }
    table.rows.push_back(
        {"finished", Field(), stored + work.uncollected,
         work.uncollected > 0 ? with_commas(work.uncollected) + " not stored yet" : ""});
    if (!work.trouble.empty()) {
        table.notes.push_back(
            fmt::format("The queue is unknown: {}", fmt::join(split_words(work.trouble), " ")));
    }
    return table;
}

nlohmann::ordered_json remote_work_json(const RemoteWork& work, int stored) {
    nlohmann::ordered_json json;
    const auto totals = totals_by_state(work);
    for (std::size_t state = 0; state < totals.size(); ++state) {
        json[task_state_names[state]] = {{"tasks", totals[state].tasks},
                                         {"games", totals[state].games}};
    }
    json["finished"] = {{"games", stored + work.uncollected}, {"not_stored", work.uncollected}};
    json["tasks"] = nlohmann::ordered_json::array();
    for (const RemoteTask& task : work.tasks) {
        json["tasks"].push_back({{"id", task.id},
                                 {"state", task_state_names[static_cast<std::size_t>(task.state)]},
                                 {"games", task.games},
                                 {"host", task.host},
                                 {"reason", task.reason}});
    }
    if (!work.trouble.empty()) {
        json["error"] = work.trouble;
    }
    return json;
}

std::vector<ExecutorKind> all_executors() {
    return {local_executor(), slurm_executor()};
}

ExecutorPlan plan_executor(const std::vector<ExecutorKind>& kinds, const TournamentConfig& config,
                           const HumanFactory& make_human) {
    const auto& settings = config.executor.settings;
    const std::size_t kind =
        settings ? settings->require("kind").choice<std::size_t>(names_of(kinds)) : 0;
    return kinds.at(kind).plan(config, make_human);
}

std::optional<RemoteWork> survey_remote_work(Database& database) {
    for (const ExecutorKind& kind : all_executors()) {
        if (auto work = kind.survey ? kind.survey(database) : std::nullopt) {
            return work;
        }
    }
    return std::nullopt;
}

std::string executor_schema() {
    Settings keys{{.key = "kind",
                   .description = "Which executor",
                   .value = {choice_schema(names_of(all_executors()))},
                   .required = true}};
    for (const ExecutorKind& kind : all_executors()) {
        std::ranges::move(kind.keys ? kind.keys() : Settings(), std::back_inserter(keys));
    }
    return object_schema(keys);
}

} // namespace hexarena
