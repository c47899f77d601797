#pragma once

#include <filesystem>

#include "lib/config/config_node.hpp"
#include "lib/values/game_job.hpp"
#include "lib/values/tournament_rules.hpp"

namespace hexarena {

inline constexpr int most_games_a_pairing = 100'000'000;
inline constexpr int most_concurrent_games = 100'000;

struct PlayerConfig {
    Entrant entrant;                   ///< With the command as it was written, and no hash yet.
    std::optional<TimeControl> time;   ///< In place of the tournament's.
    std::filesystem::path base_folder; ///< Where a relative path to its program starts.
    std::string
        written_folder; ///< Its working folder as it was written, which is what counts as a change.
};

/// Where the openings come from.
struct OpeningsConfig {
    enum class Kind : std::uint8_t { every_first_move, none, source, list };

    Kind kind = Kind::every_first_move;
    std::string source;
    std::vector<std::vector<Move>> list;
    int moves = 0; ///< How much of each line or game to use; 0 for all of a line and 1 of a game.
    bool shuffle = false;
    std::optional<bool> spread; ///< Over the pairings; unless it is set, only default ones are.
};

/// What becomes of an engine that cannot start, or is suspended.
enum class OnFailure : std::uint8_t { wait, forfeit, annul };

/// A tournament as its organiser describes it. docs/tournaments.md explains each setting.
struct TournamentConfig {
    TournamentRules rules; ///< Its `openings` stays empty until they are loaded.
    std::vector<PlayerConfig> players;
    TimeControl time;
    OpeningsConfig openings;
    std::filesystem::path folder; ///< Absolute; where relative paths start.

    int concurrency = 1;
    int cpus_per_game = 0;
    int max_faults = 10;  ///< In a row, before an engine is suspended; 0 for never.
    int max_attempts = 5; ///< At one game in one run.
    std::filesystem::path log;
    std::filesystem::path report;
    std::optional<ConfigNode> executor;  ///< Set unless games are played here; for lib/cluster.
    std::optional<OnFailure> on_failure; ///< Unset is `wait`, but a missing program is refused.
    std::filesystem::path file;          ///< That this was read from, if any.

    TimeControl time_of(const PlayerConfig& player) const { return player.time.value_or(time); }
    bool has_human() const;
};

/// Throws `UsageError` unless the name is fit for tables and records, and new among `players`.
void validate_player_name(const std::string& name, const std::vector<PlayerConfig>& players);

/// Throws `UsageError` for settings that cannot work together.
void validate(const TournamentConfig& config);

} // namespace hexarena
