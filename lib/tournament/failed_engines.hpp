#pragma once

// What `on_failure` does with an engine that cannot start or is suspended, and how that is told.

#include "lib/config/tournament_config.hpp"
#include "lib/store/state.hpp"

namespace hexarena {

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
