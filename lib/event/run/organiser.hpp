#pragma once

// The organiser's decisions. Each needs a database that is open for
// writing, deletes nothing, records an event and returns its text. Each throws `UsageError` for a
// request that cannot apply.

#include <optional>
#include <string>
#include <vector>

#include "lib/event/config/tournament_config.hpp"
#include "lib/event/run/requests.hpp"
#include "lib/event/store/queries.hpp"

namespace hexarena {

std::string carry_out(Database& database, const WithdrawRequest& request);
std::string carry_out(Database& database, const ReinstateRequest& request);
std::string carry_out(Database& database, const ReplayRequest& request);
std::string carry_out(Database& database, const OverruleRequest& request);
std::string carry_out(Database& database, const EnterRequest& request);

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

/// Describes a game, as in "game 7 (ada - bo, won by bo, resignation)".
std::string describe_game(const TournamentState& state, const StoredGame& game);

/// Stores games that were played elsewhere, in one transaction, and returns the text of the event
/// recorded for each. Throws `Error`, and stores nothing, if one does not fit the tournament.
///
/// Each game takes the place of an unplayed game with the same seats. Further rounds are paired as
/// the games are placed, so the records may hold several rounds, in any order. Records with the
/// same seats are ordered by date, round and game number where all of them give one, and otherwise
/// keep their order. What is left over is stored as extra games. In a Swiss or a knockout, an extra
/// game moves into a later round if a further call pairs its players there.
std::vector<std::string> enter_records(Database& database, const std::vector<GameRecord>& records);

} // namespace hexarena
