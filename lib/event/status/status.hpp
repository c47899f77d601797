#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "lib/event/store/events.hpp"
#include "lib/event/store/games_in_progress.hpp"
#include "lib/event/store/queries.hpp"
#include "lib/event/store/run_folder.hpp"
#include "lib/ratings/lists/rating_list.hpp"

namespace hexarena {

enum class EventState : std::uint8_t { stopped, running, paused, finished };

std::string_view name_of(EventState state);

/// What is being played.
struct EventProgress {
    EventState state = EventState::stopped;
    std::optional<Seconds> time_left;
    /// The games that are being played, and the interrupted ones that are still needed.
    std::vector<GameInProgress> playing;
    /// The interrupted games that are not needed, such as those of an engine that has left.
    std::vector<GameInProgress> dropped;
};

/// The state of a tournament, all derived from its stored games at one moment.
struct TournamentStatus : EventStandings {
    TournamentRules rules;
    std::filesystem::path database;
    EventProgress progress;
    std::map<PlayerId, std::string> suspended; ///< Each with the cause.
    std::map<PlayerId, int> faults;            ///< Games lost by a fault.

    // The rest takes longer to load, so `load_standings` leaves it out.

    /// `wins[a][b]` is how often a beat b, playoffs included; nothing if they have not met.
    std::vector<std::vector<std::optional<int>>> wins;
    TournamentTallies tallies;
    RatingList ratings;
    std::vector<TournamentEvent> events;
    std::map<PlayerId, std::string> start_failures; ///< Why each could not start at its last try.
};

/// Reads the status in one transaction. A caller that has the database's `ledger` spares it loading
/// that. Throws `Error` if the database holds no tournament.
TournamentStatus load_status(Database& database, std::optional<Ledger> ledger = std::nullopt);

/// The quicker part of the status.
TournamentStatus load_standings(Database& database, std::optional<Ledger> ledger = std::nullopt);

/// The same for a schedule that is planned. It loads quickly however many games there are.
TournamentStatus load_standings(Database& database, const Schedule& schedule);

/// The names of the champions, or until the event is over of those in first place. An experiment
/// has none.
std::vector<std::string> leaders_of(const TournamentStatus& status);

/// Follows a tournament from outside its run. The database is open only within `read`.
class StandingsReader {
public:
    explicit StandingsReader(std::filesystem::path database)
        : database_(std::move(database)), run_(database_) {}

    /// As `load_standings`. Games in progress are always up to date. Results may be behind, since
    /// at most a fifth of the time is spent on loading them. Each call updates the same object.
    /// Throws `Error` if the database cannot be read.
    const TournamentStatus& read();

    /// The `load_revision` of the results that `read` last returned.
    const std::string& revision() const { return revision_; }

private:
    std::filesystem::path database_;
    RunWatch run_;
    std::string revision_;
    std::optional<Schedule> schedule_;
    TournamentStatus status_;
    std::chrono::steady_clock::time_point next_load_;
};

} // namespace hexarena
