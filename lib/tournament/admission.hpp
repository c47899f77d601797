#pragma once

#include "lib/os/interrupts.hpp"
#include "lib/tournament/enrolment.hpp"

namespace hexarena {

/// Starts each of these players once, several at a time, and has it get ready for a game, so that
/// one that cannot play is known before anything is scored. Enters what it says of itself in
/// `state`, and returns what the organiser should be told about it.
///
/// Throws `UsageError` with each failure and the end of that engine's standard error, and
/// `Cancelled` on an interrupt.
std::vector<std::string> admit_players(const std::vector<PlayerId>& players,
                                       const Enrolment& enrolment, int concurrency,
                                       Interrupts& interrupts, TournamentState& state);

} // namespace hexarena
