#pragma once

// Queries for an organiser: statistics, lists of games, and faults. Each throws `Error` for a
// damaged database.

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "lib/event/store/state.hpp"
#include "lib/game/record/conduct.hpp"

namespace hexarena {

/// A player's conduct, with what only the manager of a tournament sees.
struct PlayerTally : Conduct {
    int failed_starts = 0;
    std::optional<ResourceUse> usage; ///< Over all its games; nothing if none was measured.
};

struct HostTally {
    int games = 0;
    int time_losses = 0;
};

struct TournamentTallies {
    std::vector<PlayerTally> conduct; ///< By `PlayerId`.
    std::map<std::string, HostTally> hosts;
    int void_attempts = 0;
};

TournamentTallies load_tallies(Database& database);

/// How many games each player has lost by a fault. It loads quickly however many games there are.
std::map<PlayerId, int> load_fault_counts(Database& database);

/// A finished game, with any ruling applied.
struct StoredGame {
    GameId game = 0;
    PerSeat<PlayerId> players;
    std::optional<Result> result;
    int length = 0;
    std::string detail; ///< The description of a fault, or the grounds of a ruling.
};

/// Every finished game, in the order of the numbers.
std::vector<StoredGame> list_games(Database& database);

/// The grounds of each ruling that is in force.
std::map<GameId, std::string> load_rulings(Database& database);

/// The players and the result of a game, or nothing if it has no result.
std::optional<StoredGame> find_game(Database& database, GameId game);

/// Every game's number, by its players and `stored_moves_hash`.
std::map<std::tuple<PlayerId, PlayerId, std::int64_t>, GameId> index_games(Database& database);

/// A fault that lost a game, or an attempt that was void.
struct Incident {
    GameId game = 0;
    bool is_void = false;
    std::string culprit; ///< Empty if no player is to blame.
    std::string detail;
    std::string host;
    std::string at;
    std::string error_tail;
    std::string transcript;
};

/// The incidents of one game, or of all games. In the latter case `error_tail` and `transcript` are
/// left empty.
std::vector<Incident> load_incidents(Database& database, std::optional<GameId> game);

/// The end of what an engine with `keep_stderr` wrote to its standard error in a game.
struct KeptErrors {
    GameId game = 0;
    PlayerId player = 0;
    std::string text;
};

/// Those of one game, or those of one player.
std::vector<KeptErrors> load_kept_errors_of_game(Database& database, GameId game);
std::vector<KeptErrors> load_kept_errors_of_player(Database& database, PlayerId player);

/// Why each engine that could not play before the first game failed, with the end of its output.
std::map<PlayerId, std::string> load_start_failures(Database& database);

/// When the last game that counts ended, in UTC as `YYYY-MM-DD HH:MM:SS`; empty if there is none.
std::string load_time_of_last_game(Database& database);

/// The games that ended last and still count, at most `count`, with the very last first.
std::vector<GameId> list_latest_games(Database& database, int count);

/// The index of each game's match in the ledger, for the games from `first` on.
std::map<GameId, int> load_matches_of_games(Database& database, GameId first);

/// Whether a run has ever handed out a game. None has, if all games were entered.
bool has_handed_out_games(Database& database);

/// Hexadecimal digits that tell this tournament from any other. Copies of a database share them.
std::string load_uid(Database& database);

struct KeptReport {
    std::filesystem::path path;
    bool shows_commands = false;
};

/// The report that the last run kept up to date. Its path is empty if there was none, and if the
/// database has since been copied or moved. The database must be open for writing.
KeptReport load_kept_report(Database& database);

/// A text that changes whenever anything is stored, other than the progress of running games. It
/// loads quickly however many games there are.
std::string load_revision(Database& database);

} // namespace hexarena
