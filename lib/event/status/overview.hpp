#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "lib/event/schedule/standings.hpp"
#include "lib/event/status/progress.hpp"

namespace hexarena {

/// What a spectator sees of a tournament at a glance.
struct Overview {
    TournamentRules rules;
    std::vector<StoredPlayer> players; ///< By `PlayerId`.
    EventProgress progress;
    std::vector<Standing> standings;
    std::map<PlayerId, int> faults; ///< Games lost by a fault.
};

/// The overview of a schedule that is at hand. It loads quickly however many games there are.
Overview load_overview(Database& database, const Schedule& schedule);

/// Follows a tournament from outside its run. The database is open only within `read`.
class OverviewReader {
public:
    explicit OverviewReader(std::filesystem::path database) : database_(std::move(database)) {}

    /// Games in progress are always up to date. Results may be behind, since at most a fifth of the
    /// time is spent on loading them. Throws `Error` if the database cannot be read.
    Overview read();

    /// The `load_revision` of the results that `read` last returned.
    const std::string& revision() const { return revision_; }

private:
    std::filesystem::path database_;
    std::string revision_;
    std::optional<Schedule> schedule_;
    std::chrono::steady_clock::time_point next_load_;
};

} // namespace hexarena
