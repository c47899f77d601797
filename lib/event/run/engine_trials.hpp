#pragma once

#include <map>
#include <string>
#include <vector>

#include "lib/base/os/interrupts.hpp"
#include "lib/event/run/enrolment.hpp"

namespace hexarena {

/// The result of `try_players`.
struct EngineTrials {
    std::vector<std::string> notes; ///< Limitations that put an engine at a disadvantage.
    /// Why each engine that failed cannot play, with the end of its standard error.
    std::map<PlayerId, std::string> failures;
};

/// Starts each of these players once, several at a time, and prepares it for a game, so that one
/// that cannot play is found before anything is scored. Records its name, version and dialect in
/// `state`. An engine that crashes is tried again after each of the `delays`. Throws `Cancelled` on
/// a request to stop.
EngineTrials try_players(const std::vector<PlayerId>& players, const Enrolment& enrolment,
                         int concurrency, const std::vector<Seconds>& delays,
                         const StopRequest& stop_request, TournamentState& state);

/// Describes each failure on one line or more, as in `the engine "a" cannot play: it exited with
/// status 1`.
std::string describe_failures(const std::map<PlayerId, std::string>& failures,
                              const TournamentState& state);

} // namespace hexarena
