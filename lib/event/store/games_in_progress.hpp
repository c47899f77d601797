#pragma once

// The saved moves and clocks of games that have no result yet.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lib/event/store/state.hpp"

namespace hexarena {

enum class GameActivity : std::uint8_t {
    interrupted, ///< No run is playing it.
    waiting,     ///< It is being played, and neither clock runs.
    thinking,    ///< The clock of the player to move runs.
};

struct GameInProgress {
    GameId game = 0;
    Fixture fixture;
    PerSeat<std::string> players;
    Rules rules;
    /// A hash of all that must be the same for the game to go on.
    std::uint64_t conditions = 0;
    PlayedGame progress;
    /// What each clock shows, with the thinking time deducted. Nothing for a player without one.
    PerSeat<std::optional<Seconds>> clocks;
    /// As it was last saved, so a killed run leaves it out of date.
    GameActivity activity = GameActivity::interrupted;

    bool operator==(const GameInProgress&) const = default;
};

/// Stores a game under the rules in force, in place of what was stored of it. Its fixture and
/// its players follow from its number.
void save_game_in_progress(Database& database, const GameInProgress& game);

void forget_game_in_progress(Database& database, GameId game);

/// Makes a player's games in progress start again, since it has changed.
void outdate_games_in_progress(Database& database, PlayerId player);

/// Marks one game as interrupted, or all.
void mark_as_interrupted(Database& database, std::optional<GameId> game = std::nullopt);

/// In the order of their numbers. Their moves are legal. Throws `Error` for a damaged database.
std::vector<GameInProgress> load_games_in_progress(Database& database);

// Private to lib/event/store: the moves of a game, their times and their evaluations, as columns of
// text.

std::string microseconds_text(const std::vector<float>& seconds);

/// The times and the evaluations are each either empty, or one for each move. Throws `DamagedData`.
PlayedGame parse_stored_moves(std::string_view moves, std::string_view microseconds,
                              std::string_view evaluations);

} // namespace hexarena
