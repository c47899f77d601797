#pragma once

// What `on_failure` does with an engine that cannot start or is suspended, and how that is told.

#include "lib/config/tournament_config.hpp"
#include "lib/store/state.hpp"

namespace hexarena {

/// How much failure a run puts up with.
struct FailureLimits {
    int faults_in_a_row = 10; ///< Before an engine is suspended; 0 for never.
    int attempts = 5;         ///< At one game, before it is left for the next run.
    int abandoned_games = 10; ///< In a row, before the run gives up.
    OnFailure on_failure = OnFailure::wait;
    /// The waits after an engine fails to start once, twice and so on. After the last it gets one
    /// more try.
    std::vector<Seconds> start_delays{Seconds(1), Seconds(3), Seconds(11), Seconds(45)};
};

struct FailedEngine {
    PlayerId player = 0;
    std::string name;
    std::string cause; ///< Words that follow the name, as in "could not be started".
};

/// Nothing for `wait`.
std::optional<WithdrawalTerms> withdrawal_terms(OnFailure policy);

/// What a withdrawal means for the games, as in "its finished games stand".
std::string_view describe(WithdrawalTerms terms);

/// Stores the withdrawal of those engines that `ledger` has as withdrawn, with an event for each,
/// and the suspension of the others. Returns a sentence on each.
std::vector<std::string> save_failures(Database& database, const Ledger& ledger,
                                       const std::vector<FailedEngine>& failed);

} // namespace hexarena
