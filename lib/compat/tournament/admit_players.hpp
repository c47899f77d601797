#pragma once

#include "lib/tournament/admission.hpp"

namespace hexarena {

/// As `try_players` without delays, and returns its notes. Throws `UsageError` with each failure.
std::vector<std::string> admit_players(const std::vector<PlayerId>& players,
                                       const Enrolment& enrolment, int concurrency,
                                       Interrupts& interrupts, TournamentState& state);

} // namespace hexarena
