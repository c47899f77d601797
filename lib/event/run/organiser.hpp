#pragma once

// The organiser's commands: withdraw, replay and overrule. Each needs a database that is open for
// writing, deletes nothing, records an event and returns its text. Each throws `UsageError` for a
// request that cannot apply.

#include <string>

#include "lib/event/schedule/pairing_system.hpp"
#include "lib/event/store/queries.hpp"
#include "lib/event/terms/game_job.hpp"

namespace hexarena {

/// Withdraws a player: its finished games stand, and it gets no more. With `undo`, it takes part
/// again.
std::string withdraw_player(Database& database, const std::string& name, bool undo);

/// Withdraws the player on these terms, or changes the terms on which it was withdrawn.
std::string withdraw_player(Database& database, const std::string& name, WithdrawalTerms terms);

/// Sets a game's result aside, so that the game is played again.
std::string order_replay(Database& database, GameId game, const std::string& grounds);

/// Changes a game's result, and keeps the original. `winner` is a player's name, `first`, `second`,
/// or `none` to make the game undecided. `grounds` must not be empty.
std::string overrule_game(Database& database, GameId game, const std::string& winner,
                          const std::string& grounds);

/// Adds the matches that `system` now wants to `ledger`, and stores them, so that their forfeits
/// outlast any later change of settings.
void save_plan(Database& database, Ledger& ledger, PairingSystem& system);

/// The player with this name. Throws `UsageError`, which suggests a similar name, if there is none.
PlayerId require_player(const TournamentState& state, const std::string& name);

/// The same, and also throws unless the player is withdrawn.
PlayerId require_withdrawn_player(const TournamentState& state, const std::string& name);

/// Describes a game, as in "game 7 (ada - bo, won by bo, resignation)".
std::string describe_game(const TournamentState& state, const StoredGame& game);

} // namespace hexarena
