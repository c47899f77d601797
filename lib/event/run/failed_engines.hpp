#pragma once

// When a run gives up on an engine that cannot start or keeps making faults, and what `on_failure`
// then does with it.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lib/event/config/tournament_config.hpp"
#include "lib/event/store/state.hpp"

namespace hexarena {

/// How many failures a run tolerates.
struct FailureLimits {
    int faults_in_a_row = 10; ///< Faults before an engine is suspended; 0 for never.
    int attempts = 5;         ///< Void attempts before a game is left for the next run.
    int abandoned_games = 10; ///< Games left in a row before the run stops.
    OnFailure on_failure = OnFailure::wait;
    /// The delays after an engine has failed to start once, twice and so on. After the last delay
    /// it gets one more try.
    std::vector<Seconds> start_delays{Seconds(1), Seconds(3), Seconds(11), Seconds(45)};
    OnInterruption on_interruption = OnInterruption::automatic;
};

struct FailedEngine {
    PlayerId player = 0;
    std::string name;
    std::string cause; ///< Words that follow the name, as in "could not be started".
};

/// The terms on which a policy withdraws a failed engine. Returns nothing for `wait`.
std::optional<WithdrawalTerms> withdrawal_terms(OnFailure policy);

/// What a withdrawal means for the games, as in "its finished games stand".
std::string_view describe(WithdrawalTerms terms);

/// Stores an event for each engine that `ledger` has as withdrawn, and a suspension for each of the
/// others. The caller stores the ledger's departures. Returns a sentence on each engine.
std::vector<std::string> save_failures(Database& database, const Ledger& ledger,
                                       const std::vector<FailedEngine>& failed);

} // namespace hexarena
