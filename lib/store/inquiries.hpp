#pragma once

#include "lib/store/database.hpp"
#include "lib/store/state.hpp"

// What an organiser asks of a database, beyond the games themselves.

namespace hexarena {

/// How a player has behaved.
struct Conduct {
    std::map<Reason, int> faults; ///< Games lost, by kind of fault.
    int failed_starts = 0;
    double seconds = 0;
    std::int64_t moves = 0; ///< Those it chose, in games played here.
    int swap_chances = 0;
    int swaps = 0;
};

struct HostTally {
    int games = 0;
    int time_losses = 0;
};

struct TournamentTallies {
    std::vector<Conduct> conduct; ///< By `PlayerId`.
    std::map<std::string, HostTally> hosts;
    int void_attempts = 0;
    /// Games with the players, seats and moves, up to rotation, of an earlier one. Games that a
    /// fault ended are not counted.
    int repeats = 0;
};

TournamentTallies load_tallies(Database& database);

/// A game as it now stands.
struct StoredGame {
    GameId game = 0;
    PerSeat<PlayerId> players;
    std::optional<Result> result;
    int length = 0;
    std::string detail; ///< Of a fault, or the grounds of a ruling.
};

std::vector<StoredGame> list_games(Database& database);
std::optional<StoredGame> find_game(Database& database, GameId game);

/// The games that no schedule asked for, in the order of their entry, each with its place.
std::vector<std::pair<StoredGame, Fixture>> list_extra_games(Database& database);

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

/// Those of one game, whole; or of all games, without their tails and transcripts.
std::vector<Incident> load_incidents(Database& database, std::optional<GameId> game);

/// Hexadecimal digits that tell this tournament from any other. Copies of a database share them.
std::string load_uid(Database& database);

} // namespace hexarena
