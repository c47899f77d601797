#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "formats/table/table.hpp"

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

} // namespace hexarena
