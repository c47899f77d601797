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
    /// Values of `conditions`: the game must begin again, or it goes on with whatever engines there
    /// are, provided that its rules and its opening are the same.
    static constexpr std::uint64_t outdated = 0;
    static constexpr std::uint64_t any_engines = 1;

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
    int opening_length = 0; ///< Also 0 if an earlier release saved the game.

    bool operator==(const GameInProgress&) const = default;
};

/// Stores a game under the rules in force, in place of what was stored of it. Its fixture and
/// its players follow from its number.
void save_game_in_progress(Database& database, const GameInProgress& game);

void forget_game_in_progress(Database& database, GameId game);

/// Notes that a player has changed, so that its games in progress start again unless they `go_on`.
void note_change_in_games(Database& database, PlayerId player, bool go_on);

/// Marks one game as interrupted, or all.
void mark_as_interrupted(Database& database, std::optional<GameId> game = std::nullopt);

/// In the order of their numbers. Their moves are legal. Throws `Error` for a damaged database.
std::vector<GameInProgress> load_games_in_progress(Database& database);

/// A finished game as it stood before its end, ready to be saved as in progress; it has no clocks
/// yet. Nothing if the game has no result, or was played elsewhere.
std::optional<GameInProgress> load_game_to_reopen(Database& database, GameId game);

// Private to lib/event/store: the moves of a game, their times and their evaluations, as columns of
// text.

std::string microseconds_text(const std::vector<float>& seconds);
std::string corrections_text(const std::vector<ClockCorrection>& corrections);

/// The times and the evaluations are each either empty, or one for each move. Throws `DamagedData`.
PlayedGame parse_stored_moves(std::string_view moves, std::string_view microseconds,
                              std::string_view evaluations);

} // namespace hexarena
