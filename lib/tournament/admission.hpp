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

struct Admission {
    std::vector<std::string> notes;
    std::map<PlayerId, std::string> failures; ///< Each with the end of its standard error.
};

/// The same, but failures are returned. An engine that crashes is tried again after each of the
/// `delays`.
Admission try_players(const std::vector<PlayerId>& players, const Enrolment& enrolment,
                      int concurrency, const std::vector<Seconds>& delays, Interrupts& interrupts,
                      TournamentState& state);

/// One line or more on each failure, as in `the engine "a" cannot play: it exited with status 1`.
std::string describe_failures(const std::map<PlayerId, std::string>& failures,
                              const TournamentState& state);

} // namespace hexarena
