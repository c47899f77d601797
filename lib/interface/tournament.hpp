#pragma once

// Running a stored tournament, and how it stands: `read_config_file`, `parse_config`,
// `Tournament`, `RunObserver`, `Database`, `load_status`, `standings_table`, `InProcessProgram`,
// `seat_in_process`.

#include "lib/event/config/config_file.hpp"
#include "lib/event/config/engine_settings.hpp"
#include "lib/event/run/run_start.hpp"
#include "lib/event/status/status_tables.hpp"
#include "lib/event/terms/in_process.hpp"
#include "lib/event/terms/run_observer.hpp"

namespace hexarena {

/// A tournament whose settings and openings have been checked, and that is ready to be played.
class Tournament {
public:
    /// Throws `UsageError` for openings that cannot be played, and for a log or a report that would
    /// replace a file in use.
    Tournament(TournamentConfig config, PlayOptions options)
        : setup_(std::move(config), std::move(options)) {}

    /// Plays the games that the database lacks, until nothing more can be played or `stop_request`
    /// asks to stop, and returns the resulting status. Every game is stored before `observer` is
    /// told of it. Meanwhile it carries out the organiser's commands on the database, and keeps the
    /// tournament's `report` up to date.
    ///
    /// Throws `UsageError` if the configuration does not fit the database or too few engines start,
    /// `Cancelled` if it is stopped before anything is written, and `Error` if storage fails.
    TournamentStatus play(RunObserver& observer, const StopRequest& stop_request = {}) const;

private:
    RunSetup setup_;
};

} // namespace hexarena
