#pragma once

// Every change to a tournament database. Each is a transaction of its own, unless it is made within
// `Database::transact`. Nothing here deletes a game.

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lib/event/schedule/event_standings.hpp"
#include "lib/event/store/database.hpp"
#include "lib/event/terms/tournament_rules.hpp"

namespace hexarena {

/// Stores the rules as the ones in force, unless they already are.
void save_rules(Database& database, const TournamentRules& rules);

/// Adds the player if it is new, and stores the version as the one in force, unless it already is.
void save_player(Database& database, PlayerId id, const StoredPlayer& player);

/// Replaces the `inputs` of the version in force, which stays the same version.
void correct_inputs(Database& database, PlayerId id, const std::string& inputs);

void save_lineup(Database& database, const std::vector<PlayerId>& lineup);

/// Stores who is withdrawn, and the terms on which each departed player left.
void save_departures(Database& database, const Ledger& ledger);

/// Records that an engine is suspended, which lasts until that is cleared, as by the next run.
void save_suspension(Database& database, PlayerId player, const std::string& cause);
/// Clears that of one player, or all.
void clear_suspensions(Database& database, std::optional<PlayerId> player = std::nullopt);

/// Records why an engine could not play when it was tried before the first game. An empty cause
/// removes the record.
void save_start_failure(Database& database, PlayerId player, const std::string& cause);

/// Notes that a run has given up on a game.
void save_abandoned(Database& database, GameId game);

/// Makes the stored values those that the ledger has drawn. Any that both have are taken to be
/// equal.
void save_drawn_values(Database& database, const Ledger& ledger);

/// Stores those of the ledger's matches that have these indexes, and any newly drawn values.
void save_matches(Database& database, const Ledger& ledger, const std::vector<int>& indexes);

void save_fixtures(Database& database, const std::map<GameId, Fixture>& fixtures);

/// Gives stored games other places in the schedule, which must have the same seats. They may
/// exchange places.
void move_fixtures(Database& database, const std::map<GameId, Fixture>& fixtures);

/// A game to store under the rules and versions in force.
struct FinishedGame {
    GameId game = 0;
    PerSeat<PlayerId> players;
    PlayedGame played;
    std::optional<int> opening_length; ///< Nothing for a game that was played elsewhere.
    std::string host;
    PerSeat<std::optional<ResourceUse>> usage;
    PerSeat<std::string> kept_errors;
};

/// Stores games, in place of any saved progress. Their fixtures must have been saved, and must have
/// no result yet.
void save_games(Database& database, const Rules& rules, const std::vector<FinishedGame>& games);

/// Stores the cause, standard error and end of the transcript of a fault or a void attempt.
void save_incident(Database& database, const GameOutcome& outcome, std::optional<PlayerId> culprit);

/// Overrules a game's result, which stays stored. With no winner, the game becomes undecided.
void save_ruling(Database& database, GameId game, std::optional<Seat> winner,
                 const std::string& grounds);

/// Sets a game's result aside, so that the game counts as unplayed.
void supersede_result(Database& database, GameId game);

/// The same for all of a player's games, except those that were played elsewhere. Returns how many.
int set_aside_games(Database& database, PlayerId player);

/// Records which report a run keeps up to date; none for an empty path.
void save_report_file(Database& database, const std::filesystem::path& path, bool shows_commands);

} // namespace hexarena
