#include "lib/event/executors/executor_kinds.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "lib/base/settings/setting.hpp"
#include "lib/event/config/tournament_config.hpp"
#include "lib/event/executors/executor.hpp"
#include "lib/event/executors/remote_work.hpp"
#include "lib/event/executors/slurm/slurm_kind.hpp"
#include "lib/event/store/database.hpp"

namespace hexarena {
namespace {

std::vector<std::string> names_of(const std::vector<ExecutorKind>& kinds) {
    std::vector<std::string> names(kinds.size());
    std::ranges::transform(kinds, names.begin(), &ExecutorKind::name);
    return names;
}

} // namespace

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
