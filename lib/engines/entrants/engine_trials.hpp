#pragma once

#include <string>
#include <vector>

#include "lib/base/core/seconds.hpp"
#include "lib/base/os/interrupts.hpp"
#include "lib/engines/entrants/enrolment.hpp"
#include "lib/event/schedule/ledger.hpp"
#include "lib/event/store/state.hpp"

namespace hexarena {

/// Starts each of these contestants once, several at a time, and prepares it for a game, so that
/// one that cannot play is found before anything is scored. An engine that crashes is tried again
/// after each of the `delays`. Adds to the enrolment's `failures`, and records each engine's name,
/// version and dialect in `state`. Returns notes on what puts an engine at a disadvantage. Throws
/// `Cancelled` on a request to stop.
std::vector<std::string> try_players(const std::vector<PlayerId>& players, Enrolment& enrolment,
                                     int concurrency, const std::vector<Seconds>& delays,
                                     const StopRequest& stop_request, TournamentState& state);

/// As in `the engine "a" cannot play: it exited with status 1`, perhaps with further lines.
std::string describe_failure(const std::string& name, const std::string& failure);

} // namespace hexarena
