#pragma once

// An organiser's decisions. Each needs a database that is open for writing, is recorded as an
// event, deletes nothing, and returns that event's sentence. Each throws `UsageError` for what
// cannot apply.

#include <string>

#include "lib/store/inquiries.hpp"
#include "lib/values/game_job.hpp"

namespace hexarena {

/// The player's games stand, and it is given no more. With `undo`, it takes part again.
std::string withdraw_player(Database& database, const std::string& name, bool undo);

/// Withdraws the player on these terms, or changes the terms on which it was withdrawn.
std::string withdraw_player(Database& database, const std::string& name, WithdrawalTerms terms);

/// Sets a game's result aside, so that the next run plays the game again.
std::string order_replay(Database& database, GameId game, const std::string& grounds);

/// `winner` is a player's name, `first`, `second`, or `none` to leave the game undecided.
std::string overrule_game(Database& database, GameId game, const std::string& winner,
                          const std::string& grounds);

/// Throws `UsageError`, which suggests a near miss, if nobody has this name.
PlayerId require_player(const TournamentState& state, const std::string& name);

/// As in "game 7 (ada - bo, won by bo, resignation)".
std::string describe_game(const TournamentState& state, const StoredGame& game);

} // namespace hexarena
