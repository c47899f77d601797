#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "lib/event/config/tournament_config.hpp"
#include "lib/event/executors/executor.hpp"

namespace hexarena {

/// A batch of games on a cluster.
struct RemoteTask {
    enum class State : std::uint8_t { queued, running, ended, unknown };

    std::string id; ///< The scheduler's number for it; empty if the scheduler has none.
    State state = State::unknown;
    int games = 0; ///< The games that it has yet to finish.
    std::string host;
    std::string reason; ///< Why it waits, or how it ended, in the scheduler's words.
};

/// The games of a tournament that are out on a cluster.
struct RemoteWork {
    std::vector<RemoteTask> tasks;
    int uncollected = 0; ///< Outcomes that have come back and are not stored yet.
    std::string trouble; ///< Why the tasks' states are unknown, if they are.
};

/// The cluster's section of `hex-tourney status`. `stored` counts the games in the database.
Table remote_work_table(const RemoteWork& work, int stored);
nlohmann::ordered_json remote_work_json(const RemoteWork& work, int stored);

class Database;
class EnginePool;
struct Setting;

/// How a run uses its executor.
struct ExecutorPlan {
    int games_at_once = 1;
    int games_in_batches = 1;  ///< As in `PairingTerms`.
    bool tries_engines = true; ///< Whether each engine is first started once on this machine.
    /// Whether only this machine uses the database, so that it may have a write-ahead log.
    bool keeps_to_machine = false;
    /// Called in each run, after the engines have been tried and the database has been locked.
    std::function<std::unique_ptr<Executor>(Database&)> make;
    /// Where the trials may leave their processes for the games. May be null.
    std::shared_ptr<EnginePool> engines;
};

/// One value of a tournament's `executor.kind`.
struct ExecutorKind {
    std::string name;
    /// Checks the configuration, whose `database` is set, and changes nothing. Throws `UsageError`.
    std::function<ExecutorPlan(const TournamentConfig&, const HumanFactory&)> plan;
    /// The `schema_only` rows of its further keys. May be empty.
    std::function<std::vector<Setting>()> keys;
    /// The games that a tournament has out with it, whether or not a run is going. May be empty.
    std::function<std::optional<RemoteWork>(Database&)> survey;
};

/// The registry, and that of its kinds which needs none of our tools.
std::vector<ExecutorKind> all_executors();
ExecutorKind local_executor();

/// The plan of the kind that a configuration chooses, by default the first. Throws `UsageError`.
ExecutorPlan plan_executor(const std::vector<ExecutorKind>& kinds, const TournamentConfig& config,
                           const HumanFactory& make_human);

/// The first of the `survey`s that finds anything.
std::optional<RemoteWork> survey_remote_work(Database& database);

/// The keywords of JSON Schema for the key `executor`.
std::string executor_schema();

/// Its plan checks the shared folder and Slurm's commands and, if the database does not exist yet,
/// that Slurm would accept the tasks. Its survey reads the shared folder and calls squeue once.
ExecutorKind slurm_executor();

} // namespace hexarena
