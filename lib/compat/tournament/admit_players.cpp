#include "lib/compat/tournament/admit_players.hpp"

#include "lib/core/error.hpp"

namespace hexarena {

std::vector<std::string> admit_players(const std::vector<PlayerId>& players,
                                       const Enrolment& enrolment, int concurrency,
                                       Interrupts& interrupts, TournamentState& state) {
    EngineTrials trials = try_players(
        players, enrolment, concurrency, {}, [&] { return interrupts.request(); }, state);
    if (!trials.failures.empty()) {
        throw UsageError(describe_failures(trials.failures, state) + "No game was started.");
    }
    return std::move(trials.notes);
}

} // namespace hexarena
