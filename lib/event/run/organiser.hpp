#pragma once

// The organiser's decisions. Each needs a database that is open for
// writing, deletes nothing, records an event and returns its text. Each throws `UsageError` for a
// request that cannot apply.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "lib/event/config/tournament_config.hpp"
#include "lib/event/run/requests.hpp"
#include "lib/event/store/events.hpp"
#include "lib/event/store/queries.hpp"

namespace hexarena {

std::string carry_out(Database& database, const WithdrawRequest& request);
std::string carry_out(Database& database, const ReinstateRequest& request);
std::string carry_out(Database& database, const ReplayRequest& request);
std::string carry_out(Database& database, const ClockRequest& request);
std::string carry_out(Database& database, const OverruleRequest& request);
std::string carry_out(Database& database, const EnterRequest& request);

/// Changes a clock of the game that is being played, and returns false if none is.
using RunningClock = std::function<bool(Seat)>;

/// The same for a game that a run may be playing. Otherwise the saved clock is changed.
std::string carry_out(Database& database, const ClockRequest& request, const RunningClock& correct);

template <typename Request>
concept ChangesDatabase =
    requires(Database& database, Request request) { carry_out(database, request); };

/// Stores that a run has given up on an engine, and returns a sentence that says so.
/// `cause` follows its name, as in "could not be started". If the `ledger` has it as withdrawn,
/// that is recorded; otherwise it is stored as suspended.
std::string save_failure(Database& database, const Ledger& ledger, PlayerId player,
                         const std::string& name, const std::string& cause);

/// The terms on which a policy withdraws a failed engine. Returns nothing for `wait`.
std::optional<WithdrawalTerms> withdrawal_terms(OnFailure policy);

/// The player with this name. Throws `UsageError`, which suggests a similar name, if there is none.
PlayerId require_player(const TournamentState& state, const std::string& name);

/// The same, and also throws unless the player is withdrawn.
PlayerId require_withdrawn_player(const TournamentState& state, const std::string& name);

/// Makes a decision in one transaction: `decision` changes the database and returns the event to
/// record. Entered games then move to where they now belong. Returns the text of all events.
std::string decide(Database& database,
                   const std::function<TournamentEvent(const TournamentState&)>& decision);

/// Describes a game, as in "game 7 (ada - bo, won by bo, resignation)".
std::string describe_game(const TournamentState& state, const StoredGame& game);

} // namespace hexarena
