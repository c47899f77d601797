#include "lib/compat/tournament/admit_players.hpp"

#include "lib/core/error.hpp"

namespace hexarena {

std::vector<std::string> admit_players(const std::vector<PlayerId>& players,
                                       const Enrolment& enrolment, int concurrency,
                                       Interrupts& interrupts, TournamentState& state) {
    Admission admission = try_players(
        players, enrolment, concurrency, {}, [&] { return interrupts.request(); }, state);
    if (!admission.failures.empty()) {
        throw UsageError(describe_failures(admission.failures, state) + "No game was started.");
    }
    return std::move(admission.notes);
}

} // namespace hexarena
