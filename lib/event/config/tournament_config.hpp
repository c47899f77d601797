#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lib/base/settings/config_node.hpp"
#include "lib/event/schedule/event_standings.hpp"
#include "lib/event/terms/tournament_rules.hpp"

namespace hexarena {

inline constexpr int most_concurrent_games = 100'000;

/// A command that is run once in an engine's folder, before the engine is first started.
struct BuildConfig {
    std::vector<std::string> command;               ///< Empty for none.
    std::map<std::string, std::string> environment; ///< Added to the engine's.
    Seconds timeout{300};
};

/// An engine's entry. Its members are declared as settings in lib/event/config/engine_settings.cpp.
struct PlayerConfig {
    Entrant entrant;                   ///< With the command as it was written, and no hash yet.
    std::optional<TimeControl> time;   ///< In place of the tournament's.
    std::filesystem::path base_folder; ///< Where a relative path to its program starts.
    /// Its working folder as the file gives it, so that moving the tournament is not a change.
    std::string written_folder;
    BuildConfig build;
    std::filesystem::path matched_path; ///< Its match of `for_each`, or its `submission`; absolute.
    std::vector<std::filesystem::path> readable; ///< What its sandbox also shows; absolute.
    /// Why it cannot play, if that is known before it is started, as after a failed build.
    std::string failure;
    std::vector<std::string> files; ///< As they are written; they start from its working folder.
    bool snapshot = false;
    std::filesystem::path snapshot_folder; ///< Set once the snapshot has been taken.
    SeriesPlace place;
    /// The file or folder that was handed in, if the entry names one or `for_each` matched the
    /// entrant's own code; absolute.
    std::filesystem::path submission;
    /// What its command names after the match and lies outside that submission, as the program of
    /// `bin/{stem}` does; absolute.
    std::vector<std::filesystem::path> products;
    std::vector<std::string> writes; ///< Files that it writes to, written as `files` are.
    std::optional<int> rung;         ///< Of the reference scale, if it is one.
    std::vector<std::filesystem::path> built_files; ///< Those that its build has just written.
    CourseRole course;
};

/// The most entries that one `for_each` may make.
inline constexpr std::size_t most_matched_paths = 10'000;

/// Where the openings come from.
struct OpeningsConfig {
    enum class Kind : std::uint8_t { every_first_move, none, source, list };

    Kind kind = Kind::every_first_move;
    std::string source;
    std::vector<std::vector<Move>> list;
    int moves = 0; ///< How much of each line or game to use; 0 for all of a line and 1 of a game.
    bool shuffle = false;
    /// Whether each pairing starts at its own place in the openings. If unset, that is so only for
    /// the default openings.
    std::optional<bool> spread;

    bool operator==(const OpeningsConfig&) const = default;
};

/// What becomes of an engine that cannot start, or is suspended.
enum class OnFailure : std::uint8_t { wait, forfeit, annul };

/// What becomes of a game that was in progress when its run ended.
enum class OnInterruption : std::uint8_t {
    automatic, ///< As `resume`, unless one of its engines has `restart`.
    resume,    ///< It goes on from its saved moves, if its engines can be set to a position.
    replay,
};

/// Where the games are played. The executor of that kind reads the other keys when a run begins.
struct ExecutorChoice {
    std::string kind = "local";
    std::optional<ConfigNode> settings; ///< The file's `executor`, if it has one.
};

/// A tournament as its organiser describes it. docs/tournaments.md explains each setting.
struct TournamentConfig {
    TournamentRules rules; ///< Its `openings` stays empty until they are loaded.
    std::vector<PlayerConfig> players;
    TimeControl time;
    OpeningsConfig openings;
    std::filesystem::path folder; ///< Absolute; where relative paths start.

    int concurrency = 1;
    int cpus_per_game = 0;
    int max_engines = 0; ///< How many engines' processes may run at once; 0 leaves that to the run.
    int max_faults = 10; ///< Faults in a row before an engine is suspended; 0 for never.
    int max_attempts = 5; ///< Attempts at one game in one run.
    std::filesystem::path log;
    std::filesystem::path report;
    ExecutorChoice executor;
    /// If unset, it is the default of `failure_policy`, and a missing program is refused.
    std::optional<OnFailure> on_failure;
    std::filesystem::path file; ///< The file that this was read from, if any.
    bool evaluations = false;
    OnInterruption on_interruption = OnInterruption::automatic;
    bool has_replaced_command = false; ///< A flag has given an engine of the file another command.
    bool shows_commands = false;       ///< Whether pages show command lines and set-up.
    std::filesystem::path database;    ///< Set once it is known where the games are stored.

    TimeControl time_of(const PlayerConfig& player) const { return player.time.value_or(time); }
    bool has_human() const;
    /// `on_failure`, by default `forfeit` if there are submissions or marks, and otherwise `wait`.
    OnFailure failure_policy() const;
};

/// Throws `UsageError` if the name is empty, is not UTF-8, has a space at either end, or is already
/// that of one of `players`.
void validate_player_name(const std::string& name, const std::vector<PlayerConfig>& players);

/// Throws `UsageError` for settings that cannot work together.
void validate(const TournamentConfig& config);

/// Makes the first engine one player for each of the format's `roles`, if it has any. Throws
/// `UsageError` if an opponent has the name of one of those players.
TournamentConfig with_roles(TournamentConfig config);

} // namespace hexarena
