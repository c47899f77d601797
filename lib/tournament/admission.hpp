#pragma once

#include "lib/os/interrupts.hpp"
#include "lib/tournament/enrolment.hpp"

namespace hexarena {

struct Admission {
    std::vector<std::string> notes;
    std::map<PlayerId, std::string> failures; ///< Each with the end of its standard error.
};

/// Starts each of these players once, several at a time, and has it get ready for a game, so that
/// one that cannot play is known before anything is scored. Enters what it says of itself in
/// `state`. An engine that crashes is tried again after each of the `delays`. Throws `Cancelled` on
/// a request to stop.
Admission try_players(const std::vector<PlayerId>& players, const Enrolment& enrolment,
                      int concurrency, const std::vector<Seconds>& delays,
                      const StopRequest& stop_request, TournamentState& state);

/// One line or more on each failure, as in `the engine "a" cannot play: it exited with status 1`.
std::string describe_failures(const std::map<PlayerId, std::string>& failures,
                              const TournamentState& state);

} // namespace hexarena
